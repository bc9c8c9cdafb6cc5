"""The worlds that the robber or a cop imagines. sampler.py joins the parts."""

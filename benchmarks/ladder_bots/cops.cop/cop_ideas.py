"""The handout's ideas for the cop, as a student might write them. Each adds to the last."""

from playhall.engine import Bot


class LastSeen(Bot):
    role = "cop"

    def start(self):
        self.city = self.briefing.city
        self.foot = self.city.foot
        self.goal = self.city.start

    def act(self, view):
        if view.phase != "move":
            return self.moves(view)[0]
        here = view.pieces[self.briefing.seat].corner
        if view.pieces[0]:
            self.goal = view.pieces[0].corner
        elif self.goal == here:
            self.goal = self.rng.choice(self.city.banks)
        return f"move {self.toward(here, [self.goal])}"

    def toward(self, here, goals):
        corners = [here, *self.foot.next[here]]
        self.rng.shuffle(corners)
        return min(corners, key=lambda each: min(self.foot.steps_from(each)[g] for g in goals))


class Track(LastSeen):
    def start(self):
        super().start()
        self.suspects = [self.city.start]

    def see(self, view):
        if view.phase != "inform":
            return
        if view.pieces[0]:
            self.suspects = [view.pieces[0].corner]
            return
        spread = {each for corner in self.suspects for each in (corner, *self.foot.next[corner])}
        empty = {*self.city.banks, *(piece.corner for piece in view.pieces[1:])}
        steps = self.foot.steps_from(view.pieces[self.briefing.seat].corner)
        distances = [view.smell] if view.smell else range(3, len(self.city.corner))
        fitting = [corner for corner in self.city.corner if steps[corner] in distances]
        # If a team-mate's report was wrong, no suspect may be left.
        self.suspects = sorted(set(fitting) & (spread - empty)) or fitting

    def act(self, view):
        if view.phase != "move":
            return self.moves(view)[0]
        return f"move {self.toward(view.pieces[self.briefing.seat].corner, self.suspects)}"


class Lead(Track):
    def act(self, view):
        seat = self.briefing.seat
        if view.phase == "plan":
            self.posts = self.choose_posts(view)
            return "plan " + "; ".join(
                f"{view.names[cop]} {post} cop-foot {view.world + 1}"
                for cop, post in self.posts.items()
            )
        if view.phase == "move":
            return f"move {self.posts[seat]}"
        return self.moves(view)[0]

    def choose_posts(self, view):
        return {cop: self.toward(piece.corner, self.suspects) for cop, piece in view.cops.items()}


class CloseTheNet(Lead):
    def choose_posts(self, view):
        posts = {cop: piece.corner for cop, piece in view.cops.items()}
        for cop, here in list(posts.items()):
            choices = [posts | {cop: corner} for corner in (here, *self.foot.next[here])]
            posts = min(choices, key=self.cost)
        return posts

    def cost(self, posts):
        cops = [self.foot.steps_from(post) for post in posts.values()]
        steps = {corner: 0 for corner in self.suspects if corner not in posts.values()}
        room = list(steps)
        for corner in room:
            for further in self.foot.next[corner]:
                if further not in steps and all(steps[corner] + 1 < c[further] for c in cops):
                    steps[further] = steps[corner] + 1
                    room.append(further)
        return len(room), sum(cop[corner] for cop in cops for corner in self.suspects)


class Share(CloseTheNet):
    def see(self, view):
        super().see(view)
        if view.phase != "plan":
            return
        for cop, claims in zip(view.cops.values(), view.talk.informs, strict=True):
            smelt = [c.corner for c in claims if c.certainty > 0 and c.world == view.world]
            steps = self.foot.steps_from(cop.corner)
            fitting = [c for c in self.suspects if (c in smelt if smelt else steps[c] > 2)]
            self.suspects = fitting or self.suspects

    def act(self, view):
        if view.phase != "inform" or not view.smell:
            return super().act(view)
        claims = [f"{view.names[0]} {corner} robber {view.world} 50" for corner in self.suspects]
        return f"inform {'; '.join(claims)}"

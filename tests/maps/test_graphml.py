import networkx as nx
import pytest
from msgspec import structs

from playhall.engine.games.cops.city_file import read_city
from playhall.maps.city import Street
from playhall.maps.graphml import write_graphml
from tests.maps.samples import WSK


@pytest.fixture
def ring(load):
    return write_graphml(load(WSK)[0])


def saved(graph):
    return "\n".join(nx.generate_graphml(graph))


def test_a_city_survives_writing_and_networkx_can_read_it(load):
    town = read_city("town")
    assert load(write_graphml(town), "town") == (town, [])
    graph = nx.parse_graphml(write_graphml(town))
    assert graph.nodes[town.hq]["label"] == "Cedar & Main"
    again, notes = load(saved(graph))
    assert (again.corners, again.areas, notes) == (town.corners, town.areas, [])
    assert set(again.streets) == set(town.streets)


def test_undirected_edges_defaults_and_free_names(load):
    graph = nx.relabel_nodes(nx.cycle_graph(9), {0: "Town Hall"})
    tags = ["hq", "robber-start", *["bank"] * 6]
    nx.set_node_attributes(graph, dict(zip(graph, tags, strict=False)), "tag")
    graph.graph["node_default"] = {"x": 3, "y": 4}
    graph.nodes[8].update(x=5, y=6)
    city, _ = load(saved(graph))
    assert (city.hq, city.corner[city.hq].title) == ("town-hall", "Town Hall")
    assert (city.corner["1"].x, city.corner["8"].x, city.corner["8"].tag) == (3, 5, "ordinary")
    assert city.car.next["town-hall"] == ("1", "8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('target="b2"', 'target="b9"', ", line 21: there is no corner 'b9'."),
        ('id="b2"', 'id="b1"', ", line 14: 'b1' is on line 13 too."),
        ('id="b2"', "", ", line 14: this <node> has no id."),
        (">hq<", ">ordinary<", ": 0 corners are tagged hq."),
        (">hq<", ">HQ<", ", line 11: 'HQ' is no tag."),
        (">car<", ">tram<", ", line 27: 'tram' is no kind of street."),
        ('<data key="x">20</data>', "", ", line 13: 'b1' has no position."),
        (">20<", ">2,5<", ", line 13: x '2,5' is not a number."),
        ('source="b6"', 'source="b5"', ": 'b6' and the headquarters cannot"),
        ("</graphml>", "", ", line 30: the XML is broken"),
        ("</graph>", "</graph><graph/>", ", line 28: a second graph."),
        ("</graph>", '<data key="areas">[1]</data></graph>', ": its areas cannot be read"),
    ],
)
def test_a_tagged_file_is_refused_and_never_repaired(refusal, ring, old, new, message):
    assert refusal(ring.replace(old, new)).startswith(message)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32", "cp1252"])
@pytest.mark.parametrize("entity", ['e "hq"', 'e SYSTEM "tag.txt"', '% e SYSTEM "tag.txt"'])
def test_entities_are_refused(refusal, ring, tmp_path, entity, encoding):
    (tmp_path / "tag.txt").write_text("hq")
    text = ring.replace("<graphml ", f"<!DOCTYPE graphml [<!ENTITY {entity}>]><graphml ")
    message = refusal(text.replace(">hq<", ">&e;<").encode(encoding))
    assert message.startswith(", line 2: a map may not define XML entities")


def test_an_outside_dtd_is_not_read(load, refusal, ring, tmp_path):
    (tmp_path / "map.dtd").write_text('<!ENTITY e "hq">')
    text = ring.replace("<graphml ", f'<!DOCTYPE graphml SYSTEM "{tmp_path}/map.dtd"><graphml ')
    assert load(text) == load(ring)
    assert refusal(text.replace(">hq<", ">&e;<")).startswith(", line 11: a map may not define")


def test_words_from_a_file_are_made_harmless(load):
    town = read_city("town")
    bad = "a\x9b2J\u202e<b>"
    city, _ = load(
        write_graphml(
            structs.replace(
                town,
                corners=tuple(structs.replace(corner, label=bad) for corner in town.corners),
                streets=tuple(structs.replace(street, name=bad) for street in town.streets),
                areas=(structs.replace(town.areas[0], name=bad),),
            )
        )
    )
    assert {city.corners[0].label, city.streets[0].name, city.areas[0].name} == {"a?2J?<b>"}


def osmnx(crs, x0, y0, step):
    """A grid as OSMnx saves one: every value is text, and a two-way street is two edges."""
    graph = nx.MultiDiGraph(crs=crs)
    grid = nx.grid_2d_graph(4, 4).to_directed()
    for x, y in grid:
        graph.add_node(100 + 10 * x + y, x=str(x0 + x * step), y=str(y0 + y * step))
    for (x, y), (to_x, to_y) in grid.edges:
        name = f"{'ABCD'[x]} Street" if x == to_x else str([f"{'WXYZ'[y]} Road", "Old Lane"])
        if (one_way := x == to_x == 1) and to_y < y:
            continue
        tags = {"name": name, "oneway": str(one_way), "highway": "['residential', 'tertiary']"}
        graph.add_edge(100 + 10 * x + y, 100 + 10 * to_x + to_y, **tags)
    graph.add_edge(100, 133, highway="motorway", oneway="True", ref="M1")
    return graph


@pytest.mark.parametrize(
    "place", [("epsg:4326", 8, 0, 0.0009), ("EPSG:32632", 430_000, 5_540_000, 100)]
)
def test_osmnx_in_degrees_or_projected(load, place):
    city, _ = load(saved(osmnx(*place)))
    assert len(city.corners) == 16
    corner = city.corner["b-and-w"]
    assert (corner.label, round(corner.x), round(corner.y)) == ("B & W", 100, 300)
    assert city.car.next["b-and-x"] == ("a-and-x", "b-and-y", "c-and-x")
    assert Street("a-and-w", "d-and-z", "car", "M1") in city.streets


def test_osmnx_undirected_keeps_its_one_way_streets(load):
    graph = osmnx("epsg:4326", 8, 0, 0.0009)
    for source, target, tags in graph.edges(data=True):
        tags.update({"from": str(source), "to": str(target)})
    city, _ = load(saved(graph.to_undirected()))
    assert city.car.next["b-and-x"] == ("a-and-x", "b-and-y", "c-and-x")


def test_a_bare_graph_is_laid_out_with_no_two_corners_together(load):
    city, notes = load(saved(nx.petersen_graph()))
    assert len({(corner.x, corner.y) for corner in city.corners}) == 10
    assert (len(city.streets), city.foot.diameter()) == (30, 2)
    assert notes[0] == "Laid the corners out, as none had a position."


def test_a_tiny_graph_keeps_its_names_and_gains_corners(load):
    city, notes = load(saved(nx.path_graph(["Home", "Shop", "School"])))
    assert [corner.label for corner in city.corners[:3]] == ["Home", "Shop", "School"]
    assert (len(city.corners), city.foot.diameter()) == (8, 7)
    assert "Added 5 corners along the streets, to hold every place." in notes


def test_a_graph_with_no_way_back_is_refused(refusal):
    assert refusal(saved(nx.path_graph(9, nx.DiGraph))).startswith(": it has no streets that lead")

import base64
import json
from html.parser import HTMLParser
from xml.etree import ElementTree

from running import read_table, run

NAME = '<b>&"x'
SQUARE = f"""NDIME= 2
NELEM= 4
9 0 1 4 3
9 1 2 5 4
9 3 4 7 6
9 4 5 8 7
NPOIN= 9
{"".join(f"{k % 3} {k // 3}{chr(10)}" for k in range(9))}NMARK= 1
MARKER_TAG= {NAME}
MARKER_ELEMS= 8
{"".join(f"3 {a} {b}{chr(10)}" for a, b in zip("01258763", "12587630", strict=True))}"""


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data + "\n"


def test_the_report_has_every_part_and_needs_no_other_file(thalweg, out):
    thalweg(*run("expect=[{quantity = 'steps', max = 3, source = 'A table'}]"), ranks=2, expect=4)
    thalweg("report", out)
    page = Page(out / "report.html")
    for part in ("Vorticity", "floor: drag", "Kinetic energy", "Pressure residual", "failed", "A table", "time loop"):
        assert part in page.text
    sources = [attributes[key] for _, attributes in page.tags for key in ("src", "href") if key in attributes]
    assert len(sources) == 2
    for source, name in zip(sources, ("vorticity", "speed"), strict=True):
        png = base64.b64decode(source.removeprefix("data:image/png;base64,"), validate=True)
        assert png == (out / f"pictures/{name}.png").read_bytes()


def test_an_unfinished_run_has_a_report_too(thalweg, out):
    assert "history.csv" in thalweg.error("report", out)
    thalweg(*run())
    (out / "summary.json").unlink()
    with open(out / "history.csv", "a") as history:
        history.write("21,0.")
    thalweg("report", out)
    assert "has not ended" in Page(out / "report.html").text


def test_names_stay_text(thalweg, tmp_path):
    quoted = json.dumps(NAME)
    (tmp_path / "square.su2").write_text(SQUARE)
    (tmp_path / "square.toml").write_text(f"""
        mesh.file = "square.su2"
        fluid.viscosity = 1
        boundary.{quoted}.type = "wall"
        time = {{ steps = 2, dt = 0.01 }}
        forces = [{{ name = {quoted}, boundaries = [{quoted}] }}]
        probes = [{{ name = {quoted}, at = [1, 1] }}]
        expect = [{{ quantity = "steps", min = 1, source = {quoted} }}]
        output.boundaries = [{quoted}]
    """)
    out = tmp_path / "out"
    thalweg(*run(case="square.toml"))
    thalweg("report", out)
    page = Page(out / "report.html")
    assert f"{NAME}: drag" in page.text and "b" not in dict(page.tags)
    assert NAME in [grid.get("Name") for grid in ElementTree.parse(out / "fields.xdmf").iter("Grid")]
    assert f"{NAME}.u" in read_table(out / "probes.csv")
    assert len(read_table(out / f"forces_{NAME}.csv")["cd"]) == 2


def test_a_force_keeps_its_name_and_its_figures_when_its_file_name_is_encoded(thalweg, out):
    summary = thalweg.json(*run("forces.0.name='lid: 50%'"))
    thalweg("report", out)
    text = Page(out / "report.html").text
    assert "lid: 50%: drag" in text and f"{summary['forces']['lid: 50%']['cd_rms']:.6g}" in text


def test_a_file_that_lacks_what_the_report_shows_is_named(thalweg, out):
    thalweg(*run())
    for name, edited in [
        ("history.csv", (out / "history.csv").read_text().title()),
        ("forces_floor.csv", "time\n1\n"),
        ("summary.json", "{}"),
        ("timers.json", '{"phases": [1]}'),
        ("pictures/index.json", '{"speed": {}}'),
    ]:
        before = (out / name).read_text()
        (out / name).write_text(edited)
        assert f"{name}:" in thalweg.error("report", out)
        (out / name).write_text(before)

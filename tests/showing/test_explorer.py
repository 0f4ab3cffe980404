import json
import re
import xml.etree.ElementTree as ET

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib.animation import FuncAnimation
from PIL import Image, ImageSequence

from treelib.showing import style
from treelib.showing.animation import Animation
from treelib.showing.board import Board
from treelib.showing.controls import Choice, Slider
from treelib.showing.explorer import Explorer
from treelib.showing.marks import dots, label
from treelib.showing.page import STATIC
from treelib.showing.text import number

WORDS = {"caption": "A caption", "description": "A description"}
WIDGET = "application/vnd.jupyter.widget-view+json"
AWKWARD = "</script><b>$1 & $2 価格"


@style.styled
def moving_dot(name="dot", xs=range(5), poster=None):
    board = Board()
    panel = board.canvas(height=100)
    panel.plot([0, 340], [50, 50], color=style.MUTED)
    drawn = []

    def draw(x, y):
        drawn.append((x, y))
        dots(panel, [10 * x], [y])
        label(panel, 170, 20, f"{name} {x}")
        return f"{name} at {x}, {y}"

    controls = {
        "x": Slider("x", xs, start=2, poster=poster),
        "y": Choice("y", {"low": 80, "high": 30}),
    }
    return Explorer(board, draw, controls, **WORDS), drawn


@style.styled
def rising_line():
    board = Board()
    panel = board.plot(xlim=(0, 1), ylim=(0, 3))

    def draw(step):
        panel.axhline(step + 0.5)
        return f"step {step}"

    return Animation(board, draw, 3, interval=1500, **WORDS)


def site_data(html):
    return json.loads(re.search(r"<script[^>]*>(.*?)</script>", html)[1])


def test_a_point_lands_where_its_coordinates_say():
    pieces = moving_dot()[0].frame(x=3, y=80).pieces[0]
    assert any(piece.startswith('<path d="M30 80 ') for piece in pieces)


def test_the_site_frames_are_the_live_frames():
    explorer, _ = moving_dot()
    html = explorer.site_html()
    data = site_data(html)
    pieces = re.findall(r"<g>(.*?)</g>", html) + data["pieces"]
    settings = [{"x": x, "y": y} for x in range(5) for y in (80, 30)]
    for each, frame, readout in zip(settings, data["frames"], data["readouts"], strict=True):
        assert ([[pieces[n] for n in panel] for panel in frame], readout) == explorer.frame(**each)
    assert len(set(pieces)) == len(pieces)


def test_the_live_view_draws_only_what_is_asked_for():
    explorer, drawn = moving_dot()
    picture, slider, choice, readout, _ = explorer.widget().children
    before = picture.value
    slider.index, choice.index = 4, 1
    assert drawn == [(2, 80), (4, 80), (4, 30)]
    assert picture.value != before and "dot at 4, 30" in readout.value


def test_the_site_gets_no_widget_and_jupyter_no_frames(monkeypatch):
    monkeypatch.delenv("TREELIB_STATIC", raising=False)
    live = moving_dot()[0]._repr_mimebundle_()
    monkeypatch.setenv("TREELIB_STATIC", "1")
    static = moving_dot()[0]._repr_mimebundle_()
    assert WIDGET in live and "<script" not in live["text/html"]
    assert WIDGET not in static and len(site_data(static["text/html"])["frames"]) == 10


def test_the_poster_shows_until_the_controls_work(monkeypatch):
    monkeypatch.delenv("TREELIB_STATIC", raising=False)
    explorer, _ = moving_dot(poster=4)
    for html in (explorer.site_html(), explorer._repr_mimebundle_()["text/html"]):
        assert ">dot at 4, 80</p>" in html
    assert 'value="2" aria-valuetext="2"' in explorer.site_html()
    assert "dot at 2, 80" in explorer.widget().children[-2].value
    assert ">step 2</p>" in rising_line().site_html()


def test_a_name_stays_text():
    explorer, _ = moving_dot(AWKWARD)
    html = explorer.site_html()
    svg = ET.fromstring(re.search(r"<svg.*</svg>", html)[0])
    assert [text.text for text in svg.iter("text")] == [f"{AWKWARD} 2"]
    assert site_data(html)["readouts"][0] == f"{AWKWARD} at 0, 80"
    assert html.count("</script>") == 1


def test_too_many_site_frames_are_refused_before_drawing():
    explorer, drawn = moving_dot(xs=range(500))
    with pytest.raises(ValueError, match="site_step"):
        explorer.site_html()
    assert not drawn


def test_a_coarser_slider_keeps_its_start_and_its_ends():
    assert Slider("x", range(11), start=5, site_step=4).on_site == [0, 4, 5, 8, 10]


def test_an_animation_saves_every_frame_as_a_gif(tmp_path):
    animation = rising_line()
    before = animation.frame()
    animation.save(tmp_path / "line.gif")
    with Image.open(tmp_path / "line.gif") as gif:
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)]
        assert gif.info["duration"] == 1500
    assert len(set(frames)) == 3
    assert animation.frame() == before


def test_an_animation_is_a_matplotlib_animation():
    movie = rising_line().to_matplotlib()
    assert isinstance(movie, FuncAnimation)
    assert movie.to_jshtml().count("data:image/png") == 3


def test_a_saved_picture_follows_the_settings(tmp_path):
    explorer, _ = moving_dot(AWKWARD)
    for x in (0, 4):
        explorer.save(tmp_path / f"{x}.png", x=x)
    assert not np.array_equal(*(Image.open(tmp_path / f"{x}.png") for x in (0, 4)))


def test_drawing_leaves_matplotlib_settings_alone():
    before = dict(mpl.rcParams.copy())
    moving_dot()[0].site_html()
    assert dict(mpl.rcParams.copy()) == before
    assert "IPAexGothic" not in mpl.rcParams["font.family"]


def test_the_style_sheet_has_the_palette_in_light_and_dark():
    css = (STATIC / "theme.css").read_text()
    for colour, name in style.CSS_NAMES.items():
        light, dark = re.findall(rf"--tl-{name}: (#\w+)", css)
        assert light == colour != dark


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (1234567.8, "1,234,568"),
        (119.9, "120"),
        (94.67, "94.7"),
        (-0.012345, "−0.0123"),
        (-0.0, "0"),
    ],
)
def test_numbers_are_short_and_keep_their_whole_digits(value, text):
    assert number(value) == text


@style.styled
def test_a_title_and_a_key_keep_their_places_at_any_resolution():
    board = Board()
    board.canvas()
    panel = board.plot("Title", xlim=(0, 1), ylim=(0, 1))
    panel.key([dots(panel, [0.5], [0.5], label="key")])
    board.freeze()
    places = []
    for dpi in (72, 200):
        board.figure.set_dpi(dpi)
        parts = panel.texts[0], panel.get_legend()
        places.append([part.get_window_extent().p0 / board.figure.bbox.size for part in parts])
    np.testing.assert_allclose(*places, atol=0.01)

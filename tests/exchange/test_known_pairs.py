import pytest

from provena_desktop.exchange.known_pairs import KnownPair, read_known_pairs
from provena_desktop.model.errors import Refusal


@pytest.mark.parametrize(
    "text",
    [
        "a,b,same\nx.mp4,海.mp4,1\nx.mp4,z.mp4,0\n",
        "\ufeffMy pairs\r\n\r\nSame; A; B\r\nYES; x.mp4; 海.mp4\r\n;;\r\nNo; x.mp4; z.mp4",
        'a\tb\tsame\tnote\n"x.mp4"\t海.mp4\tTRUE\tfine\nx.mp4\tz.mp4\tfalse\n',
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    (path := tmp_path / "pairs.csv").write_bytes(text.encode())
    assert read_known_pairs(path) == [KnownPair("x.mp4", "海.mp4", True), KnownPair("x.mp4", "z.mp4", False)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        ("a,b,same\nx,y,maybe", "row 2: same must be"),
        ("a,b,same\nx,,1", "row 2: a and b"),
        ("a,b,same\nx,y,1\ny,x,0", "row 3: an earlier row"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(tmp_path, text, cause):
    (path := tmp_path / "pairs.csv").write_text(text)
    with pytest.raises(Refusal, match=rf"pairs\.csv.*{cause}"):
        read_known_pairs(path)

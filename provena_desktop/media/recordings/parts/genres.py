"""The genres that ID3 gives by number."""

import re

_GENRES = (
    "Blues,Classic Rock,Country,Dance,Disco,Funk,Grunge,Hip-Hop,Jazz,Metal,New Age,Oldies,Other,Pop,R&B,Rap,Reggae,"
    "Rock,Techno,Industrial,Alternative,Ska,Death Metal,Pranks,Soundtrack,Euro-Techno,Ambient,Trip-Hop,Vocal,"
    "Jazz+Funk,Fusion,Trance,Classical,Instrumental,Acid,House,Game,Sound Clip,Gospel,Noise,AlternRock,Bass,Soul,Punk,"
    "Space,Meditative,Instrumental Pop,Instrumental Rock,Ethnic,Gothic,Darkwave,Techno-Industrial,Electronic,"
    "Pop-Folk,Eurodance,Dream,Southern Rock,Comedy,Cult,Gangsta,Top 40,Christian Rap,Pop/Funk,Jungle,Native American,"
    "Cabaret,New Wave,Psychedelic,Rave,Showtunes,Trailer,Lo-Fi,Tribal,Acid Punk,Acid Jazz,Polka,Retro,Musical,"
    "Rock & Roll,Hard Rock,Folk"
)
_NAMES = {str(number): name for number, name in enumerate(_GENRES.split(","))}


def genre_names(text: str) -> list[str]:
    """The names in `17`, `(17)` or `(17)Garage`. A number that is not known stays a number."""
    if found := re.fullmatch(r"\((\d+)\)(.*)", text):
        return [_NAMES.get(found[1], found[1]), found[2]]
    return [_NAMES.get(text, text)]

"""How 1882 is introduced to players."""

from roundhouse_kernel.messages import Words

SUMMARY = Words(
    "t1882.summary",
    "Found railways on the Canadian prairie, lay their track, run their trains and trade their shares. "
    "The richest player wins.",
)
DIFFERENCES = (
    (
        Words("t1882.track", "Two tiles a turn"),
        Words(
            "t1882.track_text",
            "A corporation may lay a second yellow tile for $20, so lines grow fast. "
            "An upgrade is the turn's only tile.",
        ),
    ),
    (
        Words("t1882.rivers", "Rivers run between hexes"),
        Words("t1882.rivers_text", "The tile that makes track meet across a river pays the river's price."),
    ),
    (
        Words("t1882.trains", "Fewer trains"),
        Words(
            "t1882.trains_text", "There are only four 3-trains, three 4s and two 5s, so phases come sooner."
        ),
    ),
    (
        Words("t1882.rebellion", "The North West Rebellion"),
        Words(
            "t1882.rebellion_text",
            "A yellow tile in the marked area earns $20. A train that is drawn at set-up sets off "
            "the rebellion, which removes every yellow tile there.",
        ),
    ),
    (
        Words("t1882.neutral", "Neutral tokens, and CN"),
        Words(
            "t1882.neutral_text",
            "Most corporations may place one for free, instead of a station. It blocks no train, "
            "and is a station of CN.",
        ),
    ),
    (
        Words("t1882.sc", "SC arrives where it likes"),
        Words(
            "t1882.sc_text",
            "The owner of its private founds it at half price, and puts its home in any city with room. "
            "That can add a train to the bank.",
        ),
    ),
    (
        Words("t1882.routes", "Two ways to earn more"),
        Words(
            "t1882.routes_text",
            "The fishing exit does not count towards a train's length. A route from Hudson Bay to "
            "Northern Alberta or Western Canada earns $100 more.",
        ),
    ),
    (
        Words("t1882.end", "A shorter game"),
        Words(
            "t1882.end_text",
            "The bank is smaller, and so is your starting cash. "
            "A price that reaches the top of the market also ends the game.",
        ),
    ),
)

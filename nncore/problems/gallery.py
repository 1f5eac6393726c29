"""Published examples, each as the link of its draft. Only their numbers are taken."""

from typing import NamedTuple

from nncore.messages import N_


class Published(NamedTuple):
    title: str  # marked with N_
    credit: str
    notation: str
    link: str


GALLERY = {
    "han-kamber": Published(
        N_("Han and Kamber, 3-2-1"),
        "Jiawei Han and Micheline Kamber, Data Mining: Concepts and Techniques",
        "units",
        "sizes_3-2-1~alpha_0.9~w1.1_-0.4_0.2_0.4_-0.5~w1.2_0.2_-0.3_0.1_0.2~w2.1_0.1_-0.3_-0.2~x1_1_0_1~y1_1",
    ),
    "mazur": Published(
        N_("Mazur, 2-2-2 with fixed biases"),
        "Matt Mazur, A Step by Step Backpropagation Example (2015)",
        "nielsen",
        "sizes_2-2-2~bias_fixed~decimals_9~w1.1_0.35_0.15_0.2~w1.2_0.35_0.25_0.3~w2.1_0.6_0.4_0.45~w2.2_0.6_0.5_0.55"
        "~x1_0.05_0.1~y1_0.01_0.99",
    ),
    "no-biases": Published(
        N_("A tutorial's 2-2-1, with no biases"),
        "primelearnpoint.com",
        "units",
        "bias_none~alpha_1~w1.1__0.2_0.2~w1.2__0.3_0.3~w2.1__0.3_0.9~x1_0.35_0.7~y1_1",
    ),
    "cs589": Published(
        N_("UMass CS589, two examples"),
        "CS589 Machine Learning, UMass Amherst: backpropagation example 1",
        "theta",
        "sizes_1-2-1~m_2~cost_logistic~alpha_1~decimals_5~w1.1_0.4_0.1~w1.2_0.3_0.2~w2.1_0.7_0.5_0.6~x1_0.13~x2_0.42"
        "~y1_0.9~y2_0.23",
    ),
}

STARTER = "w1.1_0.1_0.4_-0.5~w1.2_-0.3_0.2_0.6~w2.1_0.2_0.9_-0.7~x1_1_2~y1_1"  # our own

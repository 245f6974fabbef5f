"""Every reason that the referee can give."""

from companion.rules.verdict import DEPENDS, ILLEGAL, LEGAL, Reasons

REASONS: Reasons = {
    # Ordinary cards
    "same-suit": (LEGAL, "vandatta.matching"),
    "same-rank": (LEGAL, "vandatta.matching"),
    "no-match": (ILLEGAL, "vandatta.matching"),
    "set": (LEGAL, "vandatta.sets"),
    "set-mixed-ranks": (ILLEGAL, "vandatta.sets"),
    "set-wrong-order": (ILLEGAL, "vandatta.sets"),
    "set-off-suit": (ILLEGAL, "vandatta.sets"),
    # Aces
    "ace": (LEGAL, "vandatta.ace"),
    "ace-covered": (LEGAL, "vandatta.ace"),
    "ace-off-suit": (ILLEGAL, "vandatta.ace"),
    "off-own-ace": (ILLEGAL, "vandatta.ace"),
    "off-ace": (ILLEGAL, "vandatta.matching"),
    "ace-on-ace": (LEGAL, "vandatta.ace-on-ace"),
    "ace-on-ace-barred": (ILLEGAL, "vandatta.ace-on-ace"),
    "ace-on-ace-off-suit": (ILLEGAL, "vandatta.ace-on-ace"),
    # Eights
    "eight": (LEGAL, "vandatta.eight"),
    "eight-ends-move": (ILLEGAL, "vandatta.eight"),
    "called-suit": (LEGAL, "vandatta.after-eight"),
    "not-called-suit": (ILLEGAL, "vandatta.after-eight"),
    "eight-on-eight": (ILLEGAL, "vandatta.after-eight"),
    "ace-on-eight": (ILLEGAL, "vandatta.after-eight"),
    "eight-on-ace": (LEGAL, "vandatta.eight-on-ace"),
    "eight-on-own-ace": (LEGAL, "vandatta.eight-on-ace"),
    "eight-on-ace-barred": (ILLEGAL, "vandatta.eight-on-ace"),
    "eight-off-own-ace": (ILLEGAL, "vandatta.eight-on-ace"),
    "last-resort": (LEGAL, "vandatta.eight-last-resort"),
    "not-last-resort": (ILLEGAL, "vandatta.eight-last-resort"),
    "last-resort-unknown": (DEPENDS, "vandatta.eight-last-resort"),
    # Going out
    "out-on-eight": (ILLEGAL, "vandatta.last-card"),
    "out-on-ace": (ILLEGAL, "vandatta.last-card"),
    "out-after-ace": (LEGAL, "vandatta.out-after-ace"),
    "out-after-call": (LEGAL, "vandatta.lappen"),
    "sneaks-out": (LEGAL, "vandatta.sneak-out"),
    "call-missed": (ILLEGAL, "vandatta.lappen-penalty"),
    "call-unknown": (DEPENDS, "vandatta.lappen"),
    # Drawing
    "draw-stuck": (LEGAL, "vandatta.drawing"),
    "draw-freely": (LEGAL, "vandatta.drawing"),
    "draw-for-last-card": (LEGAL, "vandatta.last-card"),
    "draw-could-play": (ILLEGAL, "vandatta.drawing"),
    "draw-unknown": (DEPENDS, "vandatta.drawing"),
}

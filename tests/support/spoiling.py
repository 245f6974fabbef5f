"""Good input with something wrong in it, which gets further than noise does."""

TEXTS = [
    *("", " ", "0", "1", "-1", "2", "26", "27", "501", "9999", "2147483648", "9" * 30, "9" * 5000),
    *("1.5", "1e3", "NaN", "²", "٣", "１２", "1_0", "+", "on", "None", "null", "true", "[]", "{}"),
    *("\0", "a\0bcdefgh", "\ud800", "\u202e", "\u200b", "\r\n", "😀", "İ", "ß" * 40, "x" * 300, "abcdefgh"),
    *("%", "%s", "%(name)s", "{0}", "{{ 1 }}", "<b>", "'", '"', "\\", "..", "/", "=1+1", "__class__"),
    *("pianot", "vandatta", "bids", "result", "deal", "wins", "stepped", "8H", "8H 8H 8H", "AS " * 60),
]
VALUES = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2,
    26,
    27,
    501,
    2**31,
    2**64,
    1.0,
    1.5,
    1e308,
    float("nan"),
    float("inf"),
]
VALUES += [[], {}, [[]], [None], [{}], {"": None}, {"points": {}}, ["AS"] * 200]


def spoil_fields(dice, fields, words):
    """A form or a query as pairs, with a field or two wrong, missing or doubled."""
    pairs = list(fields.items())
    for _ in range(dice.randint(1, 2)):
        index = dice.randrange(len(pairs))
        wrong = (pairs[index][0], dice.choice([*TEXTS, *words]))
        extra = (dice.choice(["clear", "force", "confirm", "replaces"]), wrong[1])
        pairs[index : index + 1] = dice.choice(
            [[wrong]] * 5 + [[], [wrong, pairs[index]], [pairs[index], extra]]
        )
    return pairs


def spoil_json(dice, value, words):
    """The same value with one part, at any depth, wrong, missing, renamed or doubled."""
    if not isinstance(value, dict | list) or not value or dice.random() < 0.1:
        return dice.choice([*VALUES, *VALUES, *TEXTS, *words])
    spoilt = value.copy()
    keys = list(value) if isinstance(value, dict) else list(range(len(value)))
    key = dice.choices(keys, [4 if isinstance(value[key], dict | list) else 1 for key in keys])[0]
    match dice.randrange(10):
        case 0:
            del spoilt[key]
        case 1 if isinstance(value, dict):
            spoilt[dice.choice([*TEXTS, *words])] = spoilt.pop(key)
        case 1:
            spoilt.append(value[key])
        case _:
            spoilt[key] = spoil_json(dice, value[key], words)
    return spoilt


def spoil_bytes(dice, data):
    cut = dice.randrange(len(data))
    noise = dice.randbytes(dice.randint(1, 8))
    return dice.choice([data[:cut], data[:cut] + noise + data[cut:], noise, b"[" * 5000, data * 2, b""])

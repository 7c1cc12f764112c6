"""A charity's style guide, a funder's criteria, and a letter that breaks eight of the rules."""

GUIDE = """\
# Harbour Trust style guide

This guide is for everyone who writes for the Trust. It was last revised in the spring.

## Spelling

We use British spelling, not American. Use -ise endings, not -ize.

## Numbers and dates

- Spell out numbers from one to nine, and use figures for 10 and above.
- Write dates as 14 March 2026, not March 14th, 2026.
- Write “per cent” in running text, never the % sign.

## Punctuation

- Use a spaced en dash for a break in a sentence. Do not use em dashes.
- Use single quotation marks, with double marks only for a quotation inside another.
- We do not use the serial (Oxford) comma.

## Words

| Avoid | Use | Why |
|---|---|---|
| utilise | use | Plainer |
| service user | member | People join us |
| program | programme | |

Write *email*, not *e-mail*.

### Words to avoid

- empower: it says nothing
- world-class

## Tone

Use the active voice, not the passive. Always thank the funder by name.
"""
CRITERIA = """\
Community Fund: assessment criteria

1. Need (40%): The application shows who lacks what, with evidence.
2. Plan (35%): The steps, dates and costs fit together.
3. Reach (25%) – The people who need it most will take part.

Letters must be no more than 600 words.
"""
LETTER = """\
Dear Ms Rahman,

The Harbour Trust asks for £12,000 to keep its evening programs open. Last year 64% of those who \
came found work, and we are empowering more young people each month.

We have 3 tutors—all of them local. They teach cooking, budgeting, and writing. One learner called \
it "a second home". The new term starts on September 7, 2026.

Yours sincerely,

Ada Osei
"""
#: What each note quotes, and its fix.
BREACHES = [
    ("programs", "programmes"),
    ("64%", "64 per cent"),
    ("empowering", None),
    ("3", "three"),
    ("—", " – "),
    ("budgeting, and", "budgeting and"),
    ('"a second home"', "'a second home'"),
    ("September 7, 2026", "7 September 2026"),
]

import pytest

from engine.languages import load
from engine.languages.parse import Modality, Tag, Tense

JA = load("ja")


def parsed(text):
    return JA.parse([text])[0]


def roles(parse):
    return {role: parse.tokens[index].text for role, index in parse.predicates[0].arguments}


def test_bunsetsu_roles_and_entities():
    parse = parsed("1397年，足利義満が京都に寺を建てた。")
    assert parse.chunks == ("1397年", "足利義満が", "京都に", "寺を", "建てた")
    assert roles(parse) == {"subject": "義満", "に": "京都", "object": "寺"}
    assert parse.subject == "足利義満"
    assert [entity.tag for entity in parse.entities] == [Tag.DATE, Tag.PERSON, Tag.LOCATION]


@pytest.mark.parametrize("text", ["寺は足利義満によって建てられた。", "寺を建てたのは足利義満である。"])
def test_passives_and_clefts_have_the_active_roles(text):
    parse = parsed(text)
    assert roles(parse) == {"subject": "義満", "object": "寺"}
    assert parse.predicates[0].passive is ("られ" in text)


@pytest.mark.parametrize(
    ("ending", "tense", "modality", "negated"),
    [
        ("読む", Tense.PRESENT, Modality.ASSERTED, False),
        ("読まなかった", Tense.PAST, Modality.ASSERTED, True),
        ("読んでいません", Tense.PRESENT, Modality.ASSERTED, True),
        ("読むだろう", Tense.FUTURE, Modality.PROBABLE, False),
        ("読んだかもしれない", Tense.PAST, Modality.POSSIBLE, False),
        ("読みたい", Tense.PRESENT, Modality.WISHED, False),
        ("読まなければならない", Tense.PRESENT, Modality.OBLIGED, False),
    ],
)
def test_endings(ending, tense, modality, negated):
    parse = parsed(f"学生が本を{ending}。")
    verb = parse.predicates[0]
    assert (verb.lemma, verb.tense, verb.modality, verb.negated) == ("読む", tense, modality, negated)
    assert parse.negations == negated


def test_odd_texts_keep_their_text():
    texts = ["", " ", "。", "長い文、" * 600]
    assert [parse.text for parse in JA.parse(texts)] == texts


def test_titles():
    titles = JA.titles(parsed("1467年，細川勝元が応仁の乱で東軍を率い、『樵談治要』を読んだ。"))
    assert {"細川勝元", "応仁の乱", "樵談治要"} == set(titles[:3])
    assert "1467年" not in titles


def test_wordnet_and_vectors():
    assert "医師" in JA.wordnet.synonyms("医者")
    assert "動物" in JA.wordnet.hypernyms("犬")
    assert "敗北" in JA.wordnet.antonyms("勝利")
    assert JA.vectors().similarity("犬", "猫") > JA.vectors().similarity("犬", "憲法") + 0.2


def test_a_subject_that_the_parser_misplaces_is_found():
    assert parsed("1159年，藤原信頼が源義朝とともに兵を挙げた。").subject == "藤原信頼"

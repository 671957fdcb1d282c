import pytest

from engine.languages import load
from engine.languages.parse import Modality, Tag, Tense

ZH = load("zh")


def parsed(text):
    return ZH.parse([text])[0]


def test_both_scripts_parse_alike_and_keep_their_own_text():
    traditional, simplified = ZH.parse(["孫中山在廣州創辦了學校。", "孙中山在广州创办了学校。"])
    assert traditional.predicates == simplified.predicates
    assert traditional.chunks == simplified.chunks == ("孙中山", "广州", "创办了", "学校")
    assert traditional.subject == "孫中山"
    assert [(name.text, name.tag) for name in traditional.entities] == [
        ("孫中山", Tag.PERSON),
        ("廣州", Tag.LOCATION),
    ]
    assert "".join(token.text for token in traditional.tokens) == traditional.text


@pytest.mark.parametrize("text", ["警察逮捕了小偷。", "小偷被警察逮捕了。", "警察把小偷逮捕了。"])
def test_roles_are_those_of_the_active_voice(text):
    parse = parsed(text)
    verb = parse.predicates[0]
    assert {role: parse.tokens[i].text for role, i in verb.arguments} == {"subject": "警察", "object": "小偷"}
    assert verb.passive is ("被" in text)


@pytest.mark.parametrize(
    ("words", "tense", "modality", "negated"),
    [
        ("参加", Tense.PRESENT, Modality.ASSERTED, False),
        ("曾经参加", Tense.PAST, Modality.ASSERTED, False),
        ("即将参加", Tense.FUTURE, Modality.ASSERTED, False),
        ("没有参加", Tense.PRESENT, Modality.ASSERTED, True),
        ("可能参加", Tense.PRESENT, Modality.POSSIBLE, False),
        ("必须参加", Tense.PRESENT, Modality.OBLIGED, False),
    ],
)
def test_markers(words, tense, modality, negated):
    parse = parsed(f"学生{words}比赛。")
    verb = parse.predicates[0]
    assert (verb.lemma, verb.tense, verb.modality, verb.negated) == ("参加", tense, modality, negated)
    assert parse.negations == negated


def test_titles():
    assert ZH.titles(parsed("生於西漢的司馬遷是《史記》的作者。"))[:2] == ["史記", "司馬遷"]


def test_mig_retrieval():
    statement = parsed("長江流經重慶。")
    sentences = ["今天下雨。", "重庆是城市。", "长江流经重庆和武汉。", *["长江很长，有许多支流。"] * 40]
    related = ZH.mig_sentences(statement, sentences)
    assert (related[0], len(related)) == (2, 30)
    assert 0 not in related
    assert set(ZH.mig_titles(statement)) >= {"長江", "重慶"}


def test_in_script():
    assert load("zh", "zh-tw").in_script("头发与发展") == "頭髮與發展"
    assert load("zh", "zh-tw").in_script("台中大里區") == "台中大里區"
    assert load("zh", "zh-cn").in_script("乾隆與乾燥") == "乾隆与干燥"


def test_wordnet_and_vectors():
    assert "犬" in ZH.wordnet.synonyms("狗")
    assert "动物" in ZH.wordnet.hypernyms("狗")
    assert "失败" in ZH.wordnet.antonyms("胜利")
    assert ZH.vectors().similarity("医生", "护士") > ZH.vectors().similarity("医生", "河流") + 0.2

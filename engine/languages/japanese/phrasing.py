"""How Japanese words essays, and questions that are built from statements."""

import re
from types import MappingProxyType

from engine.languages.cjk.phrasing import UnspacedPhrasing
from engine.languages.japanese import topics
from engine.languages.japanese.declarative import declarative
from engine.languages.japanese.options import ABOUT
from engine.languages.parse import Parse
from engine.languages.phrasing import pattern

_PREDICATE = re.compile("[たるだいす]$")


class JapanesePhrasing(UnspacedPhrasing):
    prompt = pattern(
        r"\W*(?:(?:これ|この文|(?:次|以下)の文章?)[はのが].{0,24}|正しい|本当|[○〇]か×)(?:です)?か?\W*"
    )
    courtesy = pattern(
        r"^(?:こんにちは|こんばんは|すみません|質問です)[、，。！!\s]+"
        r"|(?<=[?？。])(?:\s*(?:教えて(?:ください|下さい)?|(?:よろしく)?お願いします|ありがとう(?:ございます)?"
        r"|[わ分]か(?:りません|らない))[。！!]*)+$"
    )
    key = pattern(r"(?:答え?|解答|正解|正答)\s?[:：]\s*|【(?:答え?|解答|正解)】")
    lead_in = pattern(
        "(?:しかし|また|そして|さらに|つまり|ちなみに|例えば|たとえば|このように|まず|なお)[、，]"
    )
    hedge = pattern(
        "^(?:私|僕|わたし|ぼく)は[、，]?(?=.*と(?:思|考え|感じ))|(?:私|僕)の(?:意見|考え)では[、，]?|個人的には?[、，]?"
        "|と(?:私は)?(?:思う|思った|思います|思いました|考える|考えます|感じる|感じた|感じました)(?=[。．]?$)"
    )
    appraisal = pattern(
        "(?:すばらし|素晴らし|美し|面白|おもしろ|すご|偉|かっこい|興味深|ひど|悲し)(?:い|かった)(?:[^、。]{0,4}(?:だ|です|である|だった))?。?$"
        "|(?:偉大|最高|最悪|残念|立派|大切)(?:だ|で|な)[^、。]{0,8}。?$|べき(?:だ|で)"
    )
    personal = pattern("(?:^|[、，])(?:私|僕|わたし|ぼく)(?:たち)?[はがもの]|この(?:作文|レポート)|てみたい")

    yes_or_no = pattern("(?:(?P<yes>はい|正しい|[○〇])|いいえ|誤り|[×✕])(?:[。、，]|$)")
    definition = "＿＿は{}である。"
    kind_asked = pattern("(?:何という?|どの|何|[_＿)）])([^ぁ-ん、，。_＿]{1,4})")
    naming = "{0}[」』]?と(?:呼|よば|い[うわ]|言[うわ]|称)|^{0}と?は"

    label = re.compile(
        r"(?:^|(?<=[\s。．]))(?P<name>[XYZＸＹＺⅠ-Ⅴa-dａ-ｄ]|I{1,3}|主張|理由)[\s:：．]+(?!について|に関)"
    )
    heading = pattern(r"[【\[〔<＜]?(?:[AＡBＢ]群|語群|選択肢)[】\]〕>＞:：]?")
    closing = pattern(r"(?<=[。\s])(?=(?:上記|これら|このうち|正しい|誤って|次の))")
    code = pattern(
        "(?P<unlinked>(?:理由|[RＲ])は(?:主張|[AＡ])の(?:正しい)?(?:説明|理由)(?:では|になってい)ない)"
        "|(?P<linked>(?:理由|[RＲ])は(?:主張|[AＡ])の(?:正しい)?(?:説明|理由)(?:である|になっている))"
        "|(?P<other>(?:いずれ|どれ)でもない)|(?P<none>(?:該当)?なし)"
        "|(?P<false>正しくない|誤っている|誤り?|間違い|[×✕])|(?P<true>正し[いく]|正|[○〇])"
        "|(?P<first>主張)|(?P<second>理由)|(?P<all>すべて|全て|両方|どちら|いずれ|ともに|共に)"
        "|(?P<filler>のみ|だけ|である|および|[とはがものでー])"
    )
    numbers = MappingProxyType({"一": 1, "二": 2, "三": 3, "四": 4, "五": 5})
    denying = pattern("誤っ|誤り|間違|正しくない|適[切当]で(?:は)?ない|不適[切当]")
    which = "どれか"
    how_many = pattern("いくつ(?:ある)?か?")
    several = pattern("(?:(?P<count>[2-4２-４二三四])つ|すべて|全て)(?=選[べびん])")
    plain = MappingProxyType({"count": "1つ"})
    joined = pattern(r"[、，,・→]|(?<=[^ぁ-ん])と(?=[^ぁ-ん]+$)")
    matching = pattern("組み?合わ?せ|結び|結べ|対応|関係の深い")
    race = pattern(
        "(?:次の.{0,5}うち[、，]?)?(?:(?P<first>最も[古早]い|最初に|先に)|最も新しい|最後に)(?:起[きこ]っ?た)?"
        "(?:の|もの|出来事|できごと)はど(?:れ|ちら).{0,4}"
    )
    ordering = pattern("順に?[、，]?(?:正しく)?(?:並|なら|配列)|並べ[替か]え")
    in_time = pattern("年代|時代|古い|新しい|起[きこ]っ?た|出来事|できごと")
    latest_first = pattern("新しい(?:もの|方)?(?:から|順)")
    cause = pattern("ため|ので|により|によって|原因|理由|結果|ことから")

    pronoun = re.compile(
        "(?P<several>(?:彼女?|[こそ]れ)ら)|(?P<person>彼女?|[こそ]の人物?|同氏)(?=[はがものをにと])"
        "|(?P<event>[こそ]れ(?=によ)|[こそ]のこと)"
        "|(?P<thing>[こそ]れ|(?:[こそ]の|同)(?![後年時頃際間他結中上前翌])[^ぁ-ん、，]{1,4}?|[こそ]の戦い)(?=[はがもをでの]|には)"
        "|(?P<owner>(?!))"
    )
    as_subject, as_owner = "{}は", "{}の"

    declarative = staticmethod(declarative)
    lacks_subject = staticmethod(topics.leans_on_context)

    def read(self, sentence: str) -> tuple[str, Parse]:
        from engine.languages.japanese.grammar import parse

        about = ABOUT.match(sentence)
        return topics.topic(sentence) or (about[1] if about else ""), parse([sentence])[0]

    def paired(self, question: str, item: str, option: str) -> str:
        if re.fullmatch(r"\d{3,4}年", option):
            return self.dated(item, option)
        if _PREDICATE.search(option):
            return f"{item}は{option}。"
        if relation := re.search("代表作|作品|著書|作者|首都|創始者|開祖", question):
            return f"{item}の{relation[0]}は{option}である。"
        return f"{item}は{option}{'である' if len(option) > 8 else 'と関係がある'}。"

    def dated(self, event: str, time: str) -> str:
        return (
            f"{time}に{event}。"
            if _PREDICATE.search(event.removesuffix("戦い"))
            else f"{event}は{time}である。"
        )

    def because(self, assertion: str, reason: str) -> str:
        return f"{reason.rstrip('。')}ため、{assertion}"

"""What a sample is called: `--noun`, with its English plural or its Chinese measure word."""

import re
from dataclasses import dataclass

# Each measure word in its simplified and traditional form, and how the nouns that take it end.
_MEASURE_WORDS = (
    ("家", "家", "企业 企業 公司 银行 銀行 医院 醫院 店 厂 廠 厂商 廠商 供应商 供應商 机构 機構"),
    ("所", "所", "学校 學校 高校 大学 大學 中学 中學 小学 小學 院校"),
    ("名", "名", "学生 學生 究生 科生 考生 患者 病人 员 員 员工 員工 教师 教師 儿童 兒童 居民"),
    ("位", "位", "客户 客戶 顾客 顧客 用户 用戶 游客 遊客 旅客 乘客 会员 會員 者 老人"),
    ("份", "份", "问卷 問卷 样品 樣品 答卷"),
    ("件", "件", "文物 商品 专利 專利"),
    ("只", "檔", "股票 基金"),
    ("只", "隻", "企鹅 企鵝 鸟 鳥 鼠"),
    ("条", "筆", "记录 記錄 紀錄 数据 資料"),
    ("笔", "筆", "订单 訂單 交易 贷款 貸款"),
    ("起", "起", "事故 案件"),
    ("辆", "輛", "车 車"),
    ("篇", "篇", "论文 論文 文章"),
    ("株", "株", "植株 鸢尾 鳶尾"),
)
_IRREGULAR_PLURALS = {"person": "people", "child": "children", "species": "species"}


@dataclass(frozen=True)
class Noun:
    one: str
    many: str
    measure: str = ""  # in Chinese, the word between a number and the noun


def noun_of(text: str, lang: str) -> Noun:
    """`text` is the noun alone, or spells out its forms: `city/cities`, `家/门店`."""
    first, slash, second = (piece.strip() for piece in text.partition("/"))
    is_spelt_out = bool(first and slash and second)
    if lang == "en":
        return Noun(first, second) if is_spelt_out else _english(text)
    if is_spelt_out and len(first) == 1:
        return Noun(second, second, first)
    return Noun(text, text, _measure_word(text, traditional=lang == "zh-TW"))


def _measure_word(noun: str, traditional: bool) -> str:
    """That of the longest ending that fits, or else the general one."""
    fitting = {"": "個" if traditional else "个"}
    for simplified_word, traditional_word, endings in _MEASURE_WORDS:
        for ending in filter(noun.endswith, endings.split()):
            fitting[ending] = traditional_word if traditional else simplified_word
    return fitting[max(fitting, key=len)]


def _english(noun: str) -> Noun:
    for one, many in _IRREGULAR_PLURALS.items():
        if noun in (one, many):
            return Noun(one, many)
    if not re.search("[A-Za-z]$", noun):
        return Noun(noun, noun)
    if re.search("[^siu]s$", noun):  # typed in the plural
        return Noun(
            re.sub("(?:(?<=ss)|(?<=[cs]h)|(?<=x))es$|s$", "", re.sub("ies$", "y", noun)), noun
        )
    if re.search("[^aeiou]y$", noun):
        return Noun(noun, noun[:-1] + "ies")
    return Noun(noun, noun + ("es" if re.search("(s|x|ch|sh)$", noun) else "s"))

"""Writes the synthetic customers, questionnaire and panel again. No row describes anyone real."""

import csv
from pathlib import Path

import numpy as np

HERE = Path(__file__).parent


def write(name, columns):
    # The byte-order mark makes Excel and WPS read the file as UTF-8.
    with (HERE / name).open("w", encoding="utf-8-sig", newline="") as file:
        rows = zip(*(np.asarray(values).tolist() for values in columns.values()), strict=True)
        csv.writer(file, lineterminator="\n").writerows([list(columns), *rows])


def pick(random, levels, chances):
    """One of `levels` for each row of `chances`."""
    return [levels[random.choice(len(levels), p=row)] for row in np.asarray(chances)]


def customers(random):
    """Three overlapping kinds: lapsed, regular and frequent. Spending is log-normal."""
    kind = random.choice(3, 600, p=[0.45, 0.4, 0.15])
    orders = 1 + random.poisson(np.array([0.7, 7, 28])[kind] * random.lognormal(0, 0.3, 600))
    per_order = random.lognormal(np.array([4.3, 4.9, 5.6])[kind], 0.55)
    channels = np.array([[0.6, 0.25, 0.15], [0.4, 0.35, 0.25], [0.15, 0.35, 0.5]])
    return {
        "客户编号": [f"C{number:04}" for number in range(1, 601)],
        "最近消费间隔（天）": random.gamma(6, np.array([32, 8, 2.5])[kind]).round().astype(int),
        "消费次数（次）": orders,
        "消费金额（元）": (orders * per_order).round(2),
        "性别": random.choice(["男", "女"], 600),
        "常用渠道": pick(random, ["门店", "网站", "手机应用"], channels[kind]),
        "年龄（岁）": random.normal(np.array([33, 36, 41])[kind], 8).clip(18, 70).astype(int),
    }


def questionnaire(random):
    """Eight five-point items on three attitudes, with the demographics coded as numbers."""
    kind = random.choice(3, 320, p=[0.42, 0.35, 0.23])
    attitudes = np.array([[4.2, 2.6, 2.7], [2.7, 4.2, 2.9], [2.9, 3.0, 4.3]])[kind]
    attitudes += random.normal(0, 0.4, attitudes.shape)
    items = {
        "1、我购物前会比较多家店铺的价格": 0,
        "2、我会等到打折促销时再购买": 0,
        "3、我倾向于购买性价比高的商品": 0,
        "4、我愿意为更好的品质多付钱": 1,
        "5、我更信任知名品牌的商品": 1,
        "6、我购买前会仔细查看材质和做工": 1,
        "7、我喜欢尝试刚上市的新产品": 2,
        "8、我常因为网络推荐而购买商品": 2,
    }
    ages = np.array([[0.25, 0.25, 0.25, 0.25], [0.1, 0.3, 0.35, 0.25], [0.5, 0.3, 0.15, 0.05]])
    columns = {
        "序号": np.arange(1, 321),
        "性别": random.integers(1, 3, 320),
        "年龄段": pick(random, [1, 2, 3, 4], ages[kind]),
    }
    for text, attitude in items.items():
        answers = random.normal(attitudes[:, attitude], 0.6)
        columns[text] = answers.round().clip(1, 5).astype(int)
    return columns


def panel(random):
    """30 invented regions over ten years, each developing at its own pace."""
    region, year = np.divmod(np.arange(300), 10)
    start = random.normal(random.choice([-0.9, 0.1, 1.7], 30, p=[0.45, 0.4, 0.15]), 0.25)
    level = start[region] + random.uniform(0.04, 0.13, 30)[region] * (year - 4.5)

    def indicator(spread):
        return level + random.normal(0, spread, 30)[region] + random.normal(0, 0.04, 300)

    return {
        "地区": [f"地区{number + 1:02}" for number in region],
        "年份": 2015 + year,
        "人均生产总值（元）": np.exp(11 + 0.35 * indicator(0.2)).round().astype(int),
        "城镇化率（%）": (62 + 9 * indicator(0.25)).round(2),
        "第三产业比重（%）": (52 + 6 * indicator(0.45)).round(2),
        "研发投入强度（%）": np.exp(0.5 + 0.45 * indicator(0.35)).round(2),
        "人均可支配收入（元）": np.exp(10.3 + 0.3 * indicator(0.2)).round().astype(int),
    }


if __name__ == "__main__":
    for seed, table in enumerate([customers, questionnaire, panel]):
        write(f"{table.__name__}.csv", table(np.random.default_rng(seed)))

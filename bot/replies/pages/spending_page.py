"""The page of what a character's points and money can buy."""

from collections.abc import Iterable, Iterator

from bot.advisor import purchases
from bot.advisor.purchases import Currency
from bot.controls import MOST_OPTIONS, Button, Menu, Option
from bot.markup import code, strong
from bot.replies import control_lines
from bot.replies.blocks import Footer, Prose, Title
from bot.replies.narration.sheet_text import spelled_out
from bot.replies.reply import Reply, page
from bot.replies.words import count, dots
from bot.rules.campaign import trade
from bot.rules.campaign.trade import Ware
from bot.rules.characters import armor_pieces
from bot.rules.combatant import Combatant
from bot.rules.scene import AnyScene


def _menu(placeholder: str, line: str, options: Iterable[Option]) -> Iterator[Menu]:
    if shown := tuple(options)[:MOST_OPTIONS]:
        yield Menu(placeholder, line, shown)


def _abilities(scene: AnyScene, who: Combatant, currency: Currency) -> Iterator[Option]:
    for one in purchases.abilities(scene, who.name, currency):
        price = count(one.price, currency.removesuffix("s"))
        gain = f"{one.now} → {one.then}" if one.then != one.now else "easier to roll"
        yield Option(dots(spelled_out(one.name), price), f'"{one.name}"', about=gain)


def _fields(scene: AnyScene, who: Combatant) -> Iterator[Option]:
    for one in purchases.fields(scene, who.name):
        yield Option(dots(one.name, count(one.price, "point")), f'field="{one.name}"', about=f"Year {one.then}")


def _wares(scene: AnyScene, who: Combatant, wares: Iterable[Ware]) -> Iterator[Option]:
    for ware in wares:
        if 0 < (price := trade.price(scene, ware)) <= who.career.money:
            yield Option(dots(ware.name, f"{price:,}"), f'"{ware.name}"')


def _weapons(scene: AnyScene) -> list[Ware]:
    """The usual ones first, since a menu may not hold them all."""
    return [Ware("weapon", name) for name in dict.fromkeys([*scene.book.starting("weapon"), *scene.book.weapons])]


def _selling(scene: AnyScene, who: Combatant) -> Iterator[Option]:
    for ware in trade.for_sale(scene, who.name):
        name = armor_pieces.as_asked(scene.book, ware.name, ware.locations)
        if ware.kind == "weapon":
            base = scene.book.base_name(name)
            value = f'{name.removesuffix(base)}"{base}"'
        else:
            value = f'"{name if name in who.belongings else ware.name}"'
        yield Option(dots(name, f"{trade.price(scene, ware) // 2:,}"), value)


def spending_page(scene: AnyScene, who: Combatant) -> Reply:
    """Each menu has only what they can afford, and a pick buys it at once."""
    book = scene.book
    subject = control_lines.who(scene, who.name)
    buy = f"/char buy {subject}"
    has_heroes = scene.edition.heroes is not None
    hero_points = purchases.balance(scene, who.name, "hero points")
    with_points = f"{buy} with points" if has_heroes else buy
    menus = [
        *_menu("Improve with points…", with_points, _abilities(scene, who, "points")),
        *_menu("Improve with hero points…", buy, _abilities(scene, who, "hero points") if has_heroes else ()),
        *_menu("Study a field for a year…", buy, _fields(scene, who)),
        *_menu("Buy a weapon…", buy, _wares(scene, who, _weapons(scene))),
        *_menu("Buy armor…", buy, _wares(scene, who, (Ware("armor", name) for name in book.armor))),
        *_menu("Buy gear…", buy, _wares(scene, who, (Ware("goods", row.name) for row in book.goods))),
    ]
    balances = dots(
        strong(count(who.career.points, "point")),
        strong(count(hero_points, "hero point")) if has_heroes else "",
        strong(f"{who.career.money:,} in money"),
    )
    blocks = [
        Title(f"What {who.name} can buy"),
        Prose(balances),
        Prose("A pick buys it at once, and can be undone." if menus else "That buys nothing yet."),
        Footer(f"A menu holds only what can be afforded. For anything else, name it: {code('/char buy knife x2')}"),
    ]
    menus += _menu("Sell, for half the price…", f"/char sell {subject}", _selling(scene, who))
    return page(blocks, [Button("Sheet", f"/char view {subject}", row=1)], menus).addressed(in_place=True)

"""Changes a combatant's name wherever the table holds it, and strips other people's names from a sheet."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.rules.actions import Waiting
from bot.rules.combatant import NOBODY, Combatant
from bot.rules.scene import AnyScene
from bot.rules.state.modern import Rounds
from bot.rules.table import FightState, RollCall


class _Renaming:
    def __init__(self, old: str, new: str) -> None:
        self.old = old
        self.new = new

    def one(self, name: str) -> str:
        return self.new if name == self.old else name

    def each(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(map(self.one, names))

    def combatant(self, who: Combatant) -> Combatant:
        hold = who.pulse.hold and replace(who.pulse.hold, by=self.each(who.pulse.hold.by))
        return replace(
            who,
            name=self.one(who.name),
            aboard=self.one(who.aboard),
            barred_healers=self.each(who.barred_healers),
            riders={mark: replace(rider, until=self.one(rider.until)) for mark, rider in who.riders.items()},
            beat=replace(who.beat, bead_on=self.one(who.beat.bead_on)),
            pulse=replace(
                who.pulse, aimed_at=self.one(who.pulse.aimed_at), bound_at=self.one(who.pulse.bound_at), hold=hold
            ),
        )

    def fight(self, fight: FightState) -> FightState:
        fight = replace(fight, up=self.one(fight.up), order=self.each(fight.order), acted=self.each(fight.acted))
        if not isinstance(fight, Rounds):
            return fight
        return replace(
            fight,
            initiative={self.one(name): qr for name, qr in fight.initiative.items()},
            surprised=self.each(fight.surprised),
            bands=tuple((self.one(first), self.one(second), band) for first, second, band in fight.bands),
        )

    def waiting(self, waiting: Waiting) -> Waiting:
        attack = waiting.attack
        return replace(
            waiting, attack=replace(attack, attacker=self.one(attack.attacker), targets=self.each(attack.targets))
        )

    def call(self, call: RollCall) -> RollCall:
        return replace(call, called=tuple(replace(called, name=self.one(called.name)) for called in call.called))


def rename(scene: AnyScene, old: str, new: str) -> None:
    table = scene.table
    renamed = _Renaming(old, new)
    scene.update(
        combatants={who.name: who for who in map(renamed.combatant, table.combatants.values())},
        active={user: renamed.one(name) for user, name in table.active.items()},
        fight=renamed.fight(table.fight) if table.fight else None,
        waiting=tuple(map(renamed.waiting, table.waiting)),
        pause=replace(table.pause, who=renamed.one(table.pause.who)) if table.pause else None,
        calls=tuple(map(renamed.call, table.calls)),
        practice=renamed.each(table.practice),
        offered=renamed.each(table.offered),
        litter=tuple(replace(lying, owner=renamed.one(lying.owner)) for lying in table.litter),
    )


def without_references(who: Combatant) -> Combatant:
    """A sheet that names nobody else, since they may be hidden."""
    return replace(
        who.without_secrets(), rank=0, beat=NOBODY.beat, pulse=NOBODY.pulse, barred_healers=(), riders={}, queued=""
    )

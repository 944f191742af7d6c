"""A secret reaches its audience, and nobody else."""

import re
from random import Random

import pytest

from bot.engine import audiences
from bot.replies.viewer import Viewer
from bot.rules.combatant import Combatant
from bot.rules.events import Check
from tests.nosy import Nosy
from tests.table import mods
from tests.twins import seated, split

FIGHT = ("/fight start Amy Bob Thug1", "/next Bob")


async def evenings(store, edition, seeds):
    for seed in seeds:
        await Nosy(store, Random(seed), channel=f"{edition} {seed}").evening(Random(seed), edition, steps=40)


@pytest.mark.parametrize("edition", ["modern", "1986"])
async def test_no_marker_reaches_anyone_outside_its_audience(store, edition):
    await evenings(store, edition, range(4))


@pytest.mark.parametrize(
    ("owner", "name", "without_the_gate"),
    [
        (Viewer, "sheet", lambda self, who: who),
        (Viewer, "sees_secrets", lambda self, *names: True),
        (Viewer, "sees_numbers", lambda self, *names: True),
        (Combatant, "without_secrets", lambda self: self),
        (audiences, "_in_secret", lambda call, views: views),
    ],
)
async def test_that_check_fails_without_a_gate(store, monkeypatch, owner, name, without_the_gate):
    monkeypatch.setattr(owner, name, without_the_gate)
    with pytest.raises(AssertionError, match=" shows "):
        await evenings(store, "modern", range(20))


@pytest.mark.parametrize("line", ["/roll Amy PC secret", "/roll Amy PC blind", "/log note secret Perception 12"])
async def test_the_table_hears_nothing_of_a_gms_secret_until_it_is_revealed(store, line):
    table = await seated(store)
    before = (await table.say("/log", "amy")).text
    said = await table.say(line)
    assert said.private
    assert "Perception 12" in said
    assert (await table.say("/log", "amy")).text == before
    await table.refused(said.buttons["Show everyone"], "amy")
    shown = await table.tap("Show everyone")
    assert not shown.private
    assert "Perception 12" in shown


@pytest.mark.parametrize(
    "line", ["/log note @amy secret okapi", "/log note secret to @amy: okapi", "/roll d6 okapi secret @amy"]
)
async def test_only_its_hearer_opens_a_whisper(store, line):
    table = await seated(store)
    said = await table.say(line)
    assert (said.private, said.pings) == (False, {"amy"})
    assert "okapi" in await table.say(said.buttons["Show"], "amy")
    assert "okapi" not in await table.attempt(said.buttons["Show"], "bob")


@pytest.mark.parametrize("taking_back", ["/undo", "Take it back"])
async def test_a_note_is_taken_back_and_the_change_before_it_stands(store, taking_back):
    table = await seated(store, "/wound Amy +1", "/log note the mayor did it")
    await (table.say if taking_back == "/undo" else table.tap)(taking_back)
    assert (await table.who("Amy")).wound == 1
    assert "mayor" not in await table.say("/log")
    assert not any("mayor" in reply.text for reply in table.screen.seen_by("amy"))


async def test_a_player_takes_back_no_note_but_their_own(store):
    table = await seated(store)
    await table.refused((await table.say("/log note mine", "amy")).buttons["Take it back"], "bob")


async def test_a_secret_effect_counts_without_its_name_and_outlasts_a_players_clear(store):
    table = await seated(store, '/mark Amy "cursed" -2 secret', 'amy: /mark me "cursed" +3', "amy: /mark me clear")
    assert mods((await table.say("/roll stealth", "amy")).roll.chance.mods) == {"": -2}
    assert "cursed" not in (await table.say("/char Amy", "amy")).text.lower()
    assert "Cursed* -2 (secret)" in await table.say("/char Amy")


async def test_an_effect_that_is_marked_again_in_the_open_is_no_longer_secret(store):
    table = await seated(store, '/mark Amy "cursed" -2 secret', '/mark Amy "cursed" -2')
    assert "Cursed" in await table.say("/char Amy", "amy")


async def test_players_see_the_harm_of_a_secret_mark_and_not_its_cause(store):
    table = await seated(store, '/mark Bob "leech" wound +1 every 1 minute secret')
    said = await table.say("/time 2 minutes")
    assert (await table.who("Bob")).wound == 2
    assert "Medium" in said
    assert "leech" not in said.text.lower()


@pytest.mark.parametrize(("word", "amy_sees"), [("secret", True), ("blind", False)])
async def test_a_secret_called_roll_shows_each_result_to_few(store, word, amy_sees):
    table = await seated(store)
    assert not (await table.say(f"/roll ask party search {word}")).private
    own = await table.tap("Roll", "amy")
    assert own.private
    assert ("QR1" in own) == amy_sees
    assert not any("QR1" in reply.text for reply in table.screen.seen_by("bob"))
    assert "QR1" not in await table.tap("Results", "bob")
    assert "QR1" in await table.tap("Results")


async def test_a_remedy_is_as_secret_as_the_attack(store):
    table = await seated(store, *FIGHT, "/next Amy", "/char Amy ammo=0")
    refusal = await table.refused("/attack Thug1 secret", "amy")
    remedy = next(iter(refusal.buttons.values()))
    said = await table.say(remedy, "amy", table=table.channel)
    assert said.roll.target == "Thug 1"
    assert "@amy made a secret roll." in said
    assert "QR" not in said


async def test_a_queued_secret_is_neither_posted_nor_played_in_the_open(store):
    table = await seated(store, *FIGHT)
    await table.refused("/attack Thug1 secret # traitor", "amy")
    assert "traitor" not in await table.tap("Queue it", "amy")
    played = await table.say("/next Amy")
    assert "QR" not in played
    assert "Amy hits" in await table.say(f"/log {played.reply.envelope.number}", "amy")


async def test_a_player_neither_fixes_nor_undoes_nor_cancels_anothers_queued_action(store):
    table = await seated(store, "/fight start Amy Bob initiative=90 initiative=1", "/next Bob")
    cancel = (await table.say("/act queue aim Thug1", "amy")).buttons["Cancel it"]
    await table.refused(cancel, "bob", table=table.channel)
    assert (await table.say("/next", "bob")).noted("queue runs", who="Amy")
    await table.refused("/fix # again", "bob")
    await table.refused("/undo", "bob")


async def test_allow_runs_only_what_the_gm_was_asked_about(store):
    table = await seated(store, *FIGHT, "/next Thug1")
    await table.refused("/attack Thug1", "amy")
    await table.tap("Ask the GM", "amy")
    await table.refused("/attack Thug1 # traitor", "bob")
    assert (await table.say("/table allow")).roll.chance.who == "Amy"


async def test_a_roll_is_not_fixed_from_another_channel(store):
    table = await seated(store)
    await table.say("/roll stealth", "amy", channel="thread", parent=table.channel)
    await table.refused("/fix +2", "amy")


@pytest.mark.parametrize(
    ("handing_over", "reads"),
    [(["/table gm @bob"], True), (["/table gm remove me", "bob: /table gm me"], False)],
)
async def test_earlier_secrets_pass_only_to_a_gm_whom_a_gm_has_named(store, handing_over, reads):
    table = await seated(store, "/log note secret zebra", '/mark Amy "cursed" secret', *handing_over)
    assert ("zebra" in await table.say("/log", "bob")) == reads
    assert "Cursed" in await table.say("/char Amy", "bob")


@pytest.mark.parametrize(
    "copying",
    [
        ["/npc 2 Ghoul"],
        ["/npc 2 Killer like=Ghoul"],
        ["/npc 2 Ghoul WP12"],
        ["/npc 2 Killer WP12, don't show the players"],
        ["/npc save Ghoul", "/char remove Ghoul", "/npc 2 Ghoul"],
    ],
)
async def test_a_copy_of_a_hidden_npc_is_hidden(store, copying):
    table = await seated(store, "/npc Ghoul knife hidden", *copying)
    assert len((await table.state()).combatants) >= 7
    assert not re.search("Ghoul|Killer", (await table.say("/party", "amy")).text)


async def test_entering_a_closed_npcs_die_needs_the_gms_leave(store):
    table = await seated(store, "/npc Guard PC13")
    await table.say("/roll stealth vs Guard PC roll=1", "amy")
    assert (await table.refused("/roll stealth vs Guard PC roll=1 roll=91", "amy")).stopped_by("enters an NPC's die")
    await table.tap("Ask the GM", "amy")
    assert len((await table.tap("Allow")).every(Check)) == 2


async def test_a_closed_npcs_claws_and_fall_give_no_number_away(empty):
    await empty.setup("/table gm me", "/table edition 1986", "amy: /char new Amy", "/npc Troll DT4 claws=DC8M")
    for line in ("/attack Amy as=Troll roll=99", "/hazard Troll fall 6m"):
        said = await empty.say(line)
        assert "DC" in said.full
        assert "DC" not in await empty.say(said.buttons["Details"], "amy")


async def test_a_hidden_npcs_name_does_not_slip_into_a_comment(store):
    await (await seated(store, "/npc Ghoul hidden")).refused("/time 10 minutes Ghoul")


@pytest.mark.parametrize("opening", ["gm only @amy", "secret @amy", "@amy blind"])
async def test_a_note_about_a_player_is_no_whisper_to_her(store, opening):
    table = await seated(store)
    assert (await table.say(f"/log note {opening} is the traitor")).private
    assert "traitor" not in await table.say("/log", "amy")


async def test_secret_effects_add_up(store):
    table = await seated(store, '/mark Amy "cursed" -2 secret', '/mark Amy "hexed" -1 secret')
    assert (await table.say("/roll PC", "amy")).roll.chance.sc == 12 * (7 - 2 - 1)


async def test_a_replaced_sheet_keeps_the_gms_secrets(store):
    secrets = ('/mark Amy "cursed" -2 secret', '/char Amy note="werewolf" secret')
    table = await seated(store, "amy: /char save", *secrets, "amy: /char load Amy")
    await table.tap("Replace", "amy")
    amy = await table.who("Amy")
    assert ([effect.name for effect in amy.effects], amy.secrets, amy.secret_note) == (
        ["cursed"],
        ("cursed",),
        "werewolf",
    )


async def test_the_end_of_a_secret_poison_is_secret(store):
    table = await seated(store, "/hazard Bob poison DC2 every 10 minutes secret")
    assert (await table.say("/hazard Bob poison stop")).private


async def test_a_secret_lack_of_air_is_on_no_players_timetable(empty):
    await empty.setup("/table gm me", "/table edition 1986", "amy: /char new Amy", "/hazard Amy asphyxiation secret")
    assert "air" in await empty.say("/time")
    assert "air" not in await empty.say("/time", "amy")


@pytest.mark.parametrize("line", ["/roll ask Ghoul stealth", "/roll 1d20 ghoul"])
async def test_no_public_roll_is_made_in_a_hidden_npcs_name(store, line):
    await (await seated(store, "/npc Ghoul hidden")).refused(line)


async def test_a_player_hears_that_a_secret_turn_dropped_their_queued_action(store):
    table = await seated(store, *FIGHT, "amy: /act queue secret attack Thug1")
    await table.refused("/fix Thug2", "amy")
    assert ("amy",) in [part.pings for part in (await table.say("/next Amy secret")).reply.then]


async def test_the_end_of_a_secret_attack_is_secret_too(store):
    table = await seated(store, "/char Thug1 +sword", "/attack Bob sword as=Thug1 secret")
    said = await table.tap("Take it", "bob")
    assert said.private
    assert "wound" in said
    assert "wound" not in await table.say("/log", "amy")


@pytest.mark.parametrize(("privacy", "is_told"), [("secret", True), ("blind", False)])
@pytest.mark.parametrize("answer", ["bob: /act take", "/turn auto Bob"])
async def test_a_secret_attacker_learns_how_it_ended_unless_it_was_blind(store, privacy, is_told, answer):
    table = await seated(store, "eve: /char new Eve", "/char Bob -sword", "/fight start", "/next Amy")
    show = (await table.say(f"/attack Bob knife {privacy}", "amy")).buttons["Show"]
    await table.say(*split(answer))
    ending = "hits Bob" if answer.startswith("bob") else "Bob parries"
    assert (ending in await table.say("/log", "amy")) == is_told
    assert ending not in await table.say("/log", "eve")
    if answer.startswith("bob"):
        assert (ending in await table.say(show, "amy")) == is_told


@pytest.mark.parametrize(
    "line", ['/mark Amy "cursed" -2 secret', "/npc Ghoul hidden", "/clock Dawn 8 secret", '/char Amy note="spy" secret']
)
async def test_a_players_log_is_the_same_after_a_gms_secret_change(store, line):
    table = await seated(store)

    async def logs():
        return (await table.say("/log", "amy")).text, (await table.say("/log file", "amy")).files

    before = await logs()
    await table.say(line)
    assert await logs() == before
    await table.say("/undo")
    assert await logs() == before


async def test_a_players_undo_does_not_tell_a_secret_change_from_a_secret_roll(store):
    table = await seated(store)
    change = (await table.say('/mark Amy "cursed" -2 secret')).reply.envelope.number
    roll = (await table.say("/roll Amy PC secret")).reply.envelope.number
    answers = {(await table.refused(f"/undo {number}", "amy")).text for number in (change, roll)}
    assert len(answers) == 1


async def test_a_public_undo_tells_only_the_gm_of_the_secret_changes_that_it_takes(store):
    table = await seated(store, '/mark Amy "cursed" -2 secret', "/wound Bob +1")
    for line in ("/undo last 2", "/undo redo"):
        said = await table.say(line)
        assert said.text.count("no. ") == 1
        assert {part.private for part in said.reply.then if "cursed" in part.text} == {True}


async def test_only_the_gm_hears_why_time_stops_for_a_secret_poison(store):
    table = await seated(store, "/hazard Bob poison DC40 every 10 minutes secret", "/wound Bob =3")
    said = await table.say("/time 1 day")
    assert "kill" not in said
    assert "Continue" not in said.buttons
    assert (await table.state()).pause.who == "Bob"
    await table.tap("Continue")


async def test_a_player_who_guesses_a_secret_effects_name_keeps_their_own_mark(store):
    table = await seated(store, '/mark Amy "cursed" -2 secret', 'amy: /mark me "cursed" -1')
    assert mods((await table.say("/roll WP", "amy")).roll.chance.mods) == {"cursed": -1, "": -2}


@pytest.mark.parametrize(
    ("button", "answers", "twin"),
    [
        ("Roll", "Or another=PC; Who=Amy", "/roll Amy PC secret"),
        ("Effect", "Who=Amy; Name=cursed; To every=-2; For how=1 hour", '/mark Amy "cursed" -2 for 1 hour secret'),
        ("Hazard", "Who=Bob; How strong=DC2 every 10 minutes", "/hazard Bob poison DC2 every 10 minutes secret"),
        ("Wound", "Who=Thug 1; How much=2", "/wound Thug1 +2 secret"),
        ("Note", "Note=@amy is the traitor", "/log note secret @amy is the traitor"),
        ("Note", "Note=okapi; Who may=Amy", "/log note @amy secret okapi"),
    ],
)
async def test_the_gms_panel_does_what_the_secret_lines_do(store, button, answers, twin):
    tapped, typed = await seated(store, "/table"), await seated(store)
    await tapped.tap("In secret")
    await tapped.tap(button)
    first, second = await tapped.tap(f"fill {answers}"), await typed.say(twin)
    assert (first.full, first.private, first.pings) == (second.full, second.private, second.pings)
    assert await tapped.state() == await typed.state()


async def test_the_gms_panel_calls_for_a_blind_roll_and_takes_a_note_back(store):
    table = await seated(store, "/log note secret zebra", "/table")
    await table.tap("Call a roll")
    await table.tap("fill Results=Only the GM")
    assert (await table.state()).calls[0].privacy == "blind"
    await table.tap("In secret")
    await table.tap("zebra")
    assert "zebra" not in await table.say("/log")


async def test_a_secret_effect_is_lifted_in_private_and_outlasts_the_gms_open_clear(store):
    table = await seated(store, '/mark Amy "cursed" -2 secret', "/mark Amy prone", "/mark Amy clear")
    amy = await table.who("Amy")
    assert (mods(amy.effects), amy.conditions) == ({"cursed": -2}, ())
    assert (await table.say("/mark Amy not cursed")).private


@pytest.mark.parametrize("setup", [(), ("/hazard Bob disease secret",)])
async def test_a_player_cannot_test_for_a_secret_hazard_by_starting_one(store, setup):
    table = await seated(store, *setup)
    assert (await table.refused("/hazard Bob disease", "bob")).stopped_by("hazard lasts")


async def test_a_player_sees_their_secret_roll_at_once_after_a_tap(store):
    table = await seated(store)
    await table.refused("/roll stelth secret", "amy")
    said = await table.tap("/roll stealth", "amy")
    assert [(part.private, "QR1" in part.text) for part in said.reply.then] == [(True, True)]


async def test_a_sheets_secret_note_does_not_pass_to_whoever_takes_an_empty_seat(store):
    table = await seated(store, '/char Amy note="zebra" secret', "/char Amy +rifle")
    assert "zebra" in await table.say("/char Amy")
    await table.setup("/table gm remove me", "bob: /table gm me")
    for line in ("/char Amy", "/char Amy -rifle", "/log file", "/export", "/table reset"):
        said = await table.say(line, "bob")
        assert "zebra" not in f"{said.full} {said.files}"


@pytest.mark.parametrize("line", ["/char", "/odds pistol", "/odds attack Thug1", "/turn attack", "/turn"])
async def test_no_chance_that_a_player_looks_at_tells_of_a_secret_effect(store, line):
    table = await seated(store, "/fight start", "/next Amy")
    before = await table.say(line, "amy")
    await table.say('/mark Amy "cursed" -2 secret')
    after = await table.say(line, "amy")
    assert (after.text, list(after.buttons), after.menus) == (before.text, list(before.buttons), before.menus)


@pytest.mark.parametrize("line", ["/char Bob Lurker offstage # zebra", "/act take as=Bob # zebra"])
async def test_a_secret_attacker_learns_nothing_else_of_the_command_that_ends_the_attack(store, line):
    table = await seated(store, "/npc Lurker hidden", "/fight start party thugs", "/next Amy")
    await table.setup("amy: /attack Bob knife secret", line)
    log = (await table.say("/log file", "amy")).files["log.txt"].decode()
    assert "zebra" not in log
    assert "Lurker" not in log

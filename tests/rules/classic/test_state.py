from bot.rules.state.classic import Pulse, PulseFields, Turns, TurnsFields


def test_the_typed_fields_are_those_of_the_structs():
    assert PulseFields.__annotations__ == Pulse.__annotations__
    assert TurnsFields.__annotations__ == Turns.__annotations__

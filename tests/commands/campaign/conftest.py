import pytest


@pytest.fixture(params=["modern", "1986"])
async def either(modern, request):
    await modern.setup(
        f"/table edition {request.param}", "amy: /char new Amy pistol money=100", "bob: /char new Bob knife"
    )
    return modern

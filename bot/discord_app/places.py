"""Who sent an interaction, and where."""

from contextlib import suppress

import discord

from bot.engine.request import Place, Request


def is_outside(interaction: discord.Interaction) -> bool:
    """Where the bot is no member, only the interaction's token works, and any other call counts toward a ban."""
    if interaction.guild_id is None:
        return interaction.context.private_channel
    if interaction.is_user_integration() and not interaction.is_guild_integration():
        return interaction.client.get_guild(interaction.guild_id) is None
    return interaction.client.is_ready() and interaction.client.get_guild(interaction.guild_id) is None


async def _parent(interaction: discord.Interaction) -> str:
    """A thread's channel. A forum post has none, since it is a table of its own."""
    thread = interaction.channel
    if not isinstance(thread, discord.Thread):
        return ""
    parent: object = thread.parent
    if parent is None and not is_outside(interaction):  # the server's channels have not arrived yet
        with suppress(discord.HTTPException):
            parent = await interaction.client.fetch_channel(thread.parent_id)
    return "" if isinstance(parent, discord.ForumChannel) else str(thread.parent_id)


def _channels(guild: discord.Guild) -> dict[str, str]:
    return {str(channel.id): channel.name for channel in (*guild.threads, *guild.channels)}


async def request(interaction: discord.Interaction, line: str) -> Request:
    place = Place(
        channel=str(interaction.channel_id),
        parent=await _parent(interaction),
        guild=str(interaction.guild_id or ""),
        outside=is_outside(interaction),
    )
    tapped = interaction.message
    return Request(
        line=line,
        user=str(interaction.user.id),
        place=place,
        id=str(interaction.id),
        name=interaction.user.display_name,
        manager=interaction.permissions.manage_channels,
        made_at=(tapped.edited_at or tapped.created_at).timestamp() if tapped else 0,
        channels=_channels(interaction.guild) if interaction.guild and "<#" in line else {},
    )

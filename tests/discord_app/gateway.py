"""Just enough of Discord, on loopback, for the real client to connect, be dropped and resume."""

import asyncio
import json
from datetime import UTC, datetime

import discord
from aiohttp import web

BOT = {"id": "1", "username": "bot", "discriminator": "0", "avatar": None}
PLAYER = {**BOT, "id": "2", "username": "amy"}
APPLICATION = {"id": "1", "name": "bot", "description": "", "icon": None, "owner": PLAYER, "verify_key": ""}
IDENTIFY, RESUME = 2, 6


def answer(body, status=200):
    return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json"})


class Gateway:
    def __init__(self):
        self.url = ""
        self.socket = None
        self.sequence = 0
        self.outages = {}  # how many more requests for each path get a 503
        self.servers = []  # that the bot is in
        self.answering = asyncio.Event()  # while it is clear, a new connection hangs
        self.answering.set()
        self.kept_waiting = asyncio.Event()
        self.greetings = asyncio.Queue()
        self.answers = asyncio.Queue()
        self.app = web.Application()
        self.app.router.add_route("*", "/{path:.*}", self._route)

    async def _route(self, request):
        path = request.path
        if self.outages.get(path):
            self.outages[path] -= 1
            return answer({"message": "Service Unavailable"}, 503)
        if path == "/":
            return await self._connection(request)
        if path.endswith("/callback"):
            self.answers.put_nowait((await request.json())["data"])
            return answer({"interaction": {"id": path.split("/")[2], "type": 2}})
        limit = {"total": 1000, "remaining": 1000, "reset_after": 1, "max_concurrency": 1}
        bodies = {
            "/users/@me": BOT,
            "/oauth2/applications/@me": {**APPLICATION, "bot_public": True, "bot_require_code_grant": False},
            "/gateway/bot": {"url": self.url, "shards": 1, "session_start_limit": limit},
        }
        return answer(bodies.get(path, []))

    async def _connection(self, request):
        if not self.answering.is_set():
            self.kept_waiting.set()
            await self.answering.wait()
        socket = self.socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        async for message in socket:
            op = message.json()["op"]
            if op == IDENTIFY:
                ready = {"user": BOT, "session_id": "a", "resume_gateway_url": self.url, "shard": [0, 1]}
                await self.dispatch(
                    "READY", {**ready, "guilds": [{"id": one, "unavailable": True} for one in self.servers]}
                )
                for server in self.servers:
                    await self.dispatch("GUILD_CREATE", {"id": server, "unavailable": False})
            if op == RESUME:
                await self.dispatch("RESUMED", {})
            if op in (IDENTIFY, RESUME):
                self.greetings.put_nowait(op)
        return socket

    async def dispatch(self, event, data):
        self.sequence += 1
        await self.socket.send_json({"op": 0, "t": event, "s": self.sequence, "d": data})


def slash(name, text):
    """An interaction in a DM."""
    return {
        "id": str(discord.utils.time_snowflake(datetime.now(UTC))),
        "application_id": "1",
        "type": 2,
        "token": "token",
        "version": 1,
        "attachment_size_limit": 10**7,
        "channel": {"id": "3", "type": 1},
        "user": PLAYER,
        "data": {"id": "4", "name": name, "type": 1, "options": [{"name": "text", "type": 3, "value": text}]},
    }

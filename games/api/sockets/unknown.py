"""A socket at any other address. Denying its handshake would look like a bad token."""

from django.core.handlers.asgi import ASGIRequest

from config.runtime.server.close_codes import NO_SUCH_SOCKET
from games.api.sockets.json_socket import JsonSocket


class UnknownSocket(JsonSocket):
    NOT_LET_IN = (
        "There is no such socket. They are /api/v1/invitations and /api/v1/rooms/CODE/socket, "
        "with no slash at the end."
    )

    async def _greet(self, request: ASGIRequest) -> None:
        await self._refuse(self.NOT_LET_IN)
        await self.dismiss(NO_SUCH_SOCKET)

    async def _hear(self, text: str | None) -> None:
        """It is closed before it can send anything."""

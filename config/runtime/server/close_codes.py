"""Why a socket was closed. static/js/table/socket.js has the words, as daphne drops a reason."""

TRY_AGAIN = 4000
NOT_ALLOWED = 4403
NO_SUCH_SOCKET = 4404
MESSAGE_TOO_LONG = 4413
TOO_MANY_SOCKETS = 4429
TOO_MANY_MESSAGES = 4430

"""A second launch on the same library hands its folders to the first window, and raises it."""

import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

_PATIENCE_MS = 2000


def _address(library: Path) -> str:
    return "provena-desktop-" + hashlib.sha256(bytes(Path.home()) + bytes(library.resolve())).hexdigest()[:20]


def hand_over(library: Path, folders: Sequence[Path]) -> bool:
    """False if no window has this library open."""
    socket = QLocalSocket()
    socket.connectToServer(_address(library))
    if not socket.waitForConnected(_PATIENCE_MS):
        return False
    socket.write(b"".join(bytes(folder.absolute()) + b"\0" for folder in folders))
    socket.waitForBytesWritten(_PATIENCE_MS)
    socket.disconnectFromServer()
    return True


class FirstWindow(QObject):
    """Listens for later launches on the same library, and passes their folders on."""

    called = Signal(object)
    """With the folders of the second launch."""

    def __init__(self, parent: QObject, library: Path) -> None:
        super().__init__(parent)
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)
        QLocalServer.removeServer(_address(library))  # left by a window that was killed
        self._server.listen(_address(library))

    def close(self) -> None:
        self._server.close()

    def _answer(self) -> None:
        socket = self._server.nextPendingConnection()

        def read() -> None:
            names = bytes(socket.readAll().data()).split(b"\0")[:-1]
            socket.deleteLater()
            self.called.emit([Path(os.fsdecode(name)) for name in names])

        socket.disconnected.connect(read)

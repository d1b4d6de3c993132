"""This computer's network interfaces. Qt can tell Wi-Fi from a cable, which the standard library cannot."""

from gmdesk.phones.addresses import Interface, Medium


def interfaces() -> list[Interface]:
    """Those that are up, once for each IPv4 address."""
    from PySide6.QtNetwork import QAbstractSocket, QNetworkInterface

    kinds = QNetworkInterface.InterfaceType
    media: dict[QNetworkInterface.InterfaceType, Medium] = {
        kinds.Wifi: "wifi",
        kinds.Ethernet: "cable",
        kinds.Virtual: "virtual",
        kinds.Ppp: "virtual",
    }
    return [
        Interface(one.humanReadableName(), entry.ip().toString(), media.get(one.type(), "other"))
        for one in QNetworkInterface.allInterfaces()
        if one.flags() & QNetworkInterface.InterfaceFlag.IsRunning
        for entry in one.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    ]

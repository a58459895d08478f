"""Py4J's client, without its retries and its logging: a call must not run twice, and we report failures ourselves."""

import logging
from typing import Any

from py4j.java_gateway import GatewayClient, JavaGateway

logging.getLogger("py4j").addHandler(logging.NullHandler())
logging.getLogger("py4j").propagate = False


class _Client(GatewayClient):  # type: ignore[misc]  # Py4J has no type hints
    def send_command(self, command: str, retry: bool = True, binary: bool = False) -> Any:
        connection = self._get_connection()
        try:
            response = connection.send_command(command)
        except BaseException:
            connection.close()
            raise
        self._give_back_connection(connection)
        return response


class QuietGateway(JavaGateway):  # type: ignore[misc]
    """A gateway with that client."""

    def _create_gateway_client(self) -> _Client:
        return _Client(gateway_parameters=self.gateway_parameters)

import socket

from reviewsite.operations.supervisor import open_listening_socket


def test_connections_made_during_start_up_have_tcp_nodelay():
    with (
        open_listening_socket("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        accepted_socket, _ = listener.accept()
    with accepted_socket:
        assert accepted_socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)

package io.windrow.server.http;

import io.windrow.engine.batch.ByteSink;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import org.apache.catalina.connector.ClientAbortException;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * Writes a response's body without copying its frames. Tomcat copies whatever it is given into a buffer of its own, so
 * large pieces of native memory go to the socket directly.
 */
public final class LargeBody implements ByteSink {
    private static final int LARGE = 1 << 16;
    private static final int WAITING_PIECE = 1 << 12;

    private final HttpServletResponse response;
    private final ServletOutputStream stream;
    private final @Nullable SocketChannel socket;

    public LargeBody(HttpServletRequest request, HttpServletResponse response) throws IOException {
        // Spring's wrapper would copy each buffer into a new array.
        ServletResponse bare = response;
        while (bare instanceof ServletResponseWrapper wrapper) {
            bare = wrapper.getResponse();
        }
        this.response = response;
        this.stream = bare.getOutputStream();
        // Tomcat drops the body of an answer to HEAD.
        this.socket = request.getMethod().equals("HEAD") ? null : SocketSharingProtocol.plainSocket();
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
        while (socket != null && bytes.isDirect() && bytes.remaining() >= LARGE && flushShowsPlainBody()) {
            if (send(socket, bytes) == 0) {
                // The socket is full. Tomcat does the waiting, and has the timeout, when it flushes this piece.
                stream.write(bytes.slice(bytes.position(), WAITING_PIECE));
                bytes.position(bytes.position() + WAITING_PIECE);
            }
        }
        stream.write(bytes);
    }

    /** Tomcat chooses chunks or compression when it sends the headers. A body with either has no length. */
    private boolean flushShowsPlainBody() throws IOException {
        stream.flush();
        return response.containsHeader(HttpHeaders.CONTENT_LENGTH);
    }

    private static int send(SocketChannel socket, ByteBuffer bytes) throws IOException {
        try {
            return socket.write(bytes);
        } catch (IOException e) {
            throw new ClientAbortException(e);
        }
    }
}

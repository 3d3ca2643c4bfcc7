package io.windrow.server.http;

import java.io.IOException;
import java.nio.channels.SocketChannel;
import org.apache.coyote.Processor;
import org.apache.coyote.http11.Http11NioProtocol;
import org.apache.coyote.http11.Http11Processor;
import org.apache.tomcat.util.net.AbstractEndpoint.Handler.SocketState;
import org.apache.tomcat.util.net.NioChannel;
import org.apache.tomcat.util.net.SocketWrapperBase;
import org.jspecify.annotations.Nullable;

/** Tomcat's usual HTTP/1.1, which also lets {@link LargeBody} reach the socket of the request that it answers. */
public final class SocketSharingProtocol extends Http11NioProtocol {
    private static final ThreadLocal<@Nullable SocketChannel> SERVED = new ThreadLocal<>();

    /** The socket that this thread is serving, or null if its bytes go through TLS or HTTP/2. */
    static @Nullable SocketChannel plainSocket() {
        return SERVED.get();
    }

    @Override
    protected Processor createProcessor() {
        return new Http11Processor(this, getAdapter()) {
            @Override
            public SocketState service(SocketWrapperBase<?> socket) throws IOException {
                SERVED.set(
                        !isSSLEnabled() && socket.getSocket() instanceof NioChannel plain
                                ? plain.getIOChannel()
                                : null);
                try {
                    return super.service(socket);
                } finally {
                    SERVED.remove();
                }
            }
        };
    }
}

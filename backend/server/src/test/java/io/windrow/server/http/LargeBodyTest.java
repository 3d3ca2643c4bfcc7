package io.windrow.server.http;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import org.apache.catalina.connector.ClientAbortException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslStoreBundle;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.Compression;
import org.springframework.boot.web.server.Http2;
import org.springframework.boot.web.server.Ssl;
import org.springframework.boot.web.server.WebServer;

/** Whatever the connector's settings, a client gets the bytes that were written. */
class LargeBodyTest {
    // Far more than a socket holds, so the writer has to wait for the reader.
    private static final byte[] BODY = new byte[12 << 20];
    private static final int SMALL = 1000;
    private static final int FRAME = 900_001;

    static {
        new Random(1).nextBytes(BODY);
    }

    private final TomcatServletWebServerFactory factory = new TomcatServletWebServerFactory(0);
    private final CompletableFuture<IOException> failure = new CompletableFuture<>();
    private WebServer server;

    private int start() {
        factory.setAddress(InetAddress.getLoopbackAddress());
        factory.setProtocol(SocketSharingProtocol.class.getName());
        ByteBuffer frames = ByteBuffer.allocateDirect(BODY.length).put(BODY);
        server = factory.getWebServer(context -> context.addServlet("frames", new HttpServlet() {
                    @Override
                    protected void service(HttpServletRequest request, HttpServletResponse response) {
                        response.setContentType("text/plain");
                        response.setContentLength(BODY.length);
                        try {
                            LargeBody body = new LargeBody(request, response);
                            for (int at = 0; at < BODY.length; at += SMALL + FRAME) {
                                body.write(ByteBuffer.wrap(BODY, at, SMALL));
                                body.write(frames.slice(at + SMALL, Math.min(FRAME, BODY.length - at - SMALL)));
                            }
                        } catch (IOException e) {
                            failure.complete(e);
                        }
                    }
                })
                .addMapping("/"));
        server.start();
        return server.getPort();
    }

    @AfterEach
    void stop() {
        server.stop();
        server.destroy();
    }

    private static HttpResponse<InputStream> send(HttpClient client, HttpRequest.Builder request) throws Exception {
        return client.send(request.build(), HttpResponse.BodyHandlers.ofInputStream());
    }

    private static void assertWhole(InputStream body) throws IOException {
        assertThat(Arrays.mismatch(body.readAllBytes(), BODY)).isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource(HttpClient.Version.class)
    void oneConnectionCarriesOneAnswerAfterAnother(HttpClient.Version version) throws Exception {
        Http2 http2 = new Http2();
        http2.setEnabled(true);
        factory.setHttp2(http2);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://localhost:" + start()));
        HttpClient client = HttpClient.newBuilder().version(version).build();

        for (int turn = 0; turn < 2; turn++) {
            HttpResponse<InputStream> answer = send(client, request);
            assertThat(answer.version()).isEqualTo(version);
            assertWhole(answer.body());
        }
    }

    private static Socket ask(int port, String method) throws IOException {
        Socket socket = new Socket("localhost", port);
        socket.getOutputStream()
                .write((method + " / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                        .getBytes(StandardCharsets.UTF_8));
        return socket;
    }

    @Test
    void headHasNoBody() throws IOException {
        try (Socket socket = ask(start(), "HEAD")) {
            assertThat(new String(socket.getInputStream().readNBytes(SMALL), StandardCharsets.UTF_8))
                    .startsWith("HTTP/1.1 200")
                    .endsWith("\r\n\r\n");
        }
    }

    @Test
    void aReaderThatStopsIsGivenUp() throws IOException {
        factory.addConnectorCustomizers(connector -> connector.setProperty("connectionTimeout", "500"));
        try (Socket unused = ask(start(), "GET")) {
            assertThat(failure).succeedsWithin(Duration.ofSeconds(60)).isInstanceOf(ClientAbortException.class);
        }
    }

    @Test
    void compressionStillApplies() throws Exception {
        Compression compression = new Compression();
        compression.setEnabled(true);
        factory.setCompression(compression);
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://localhost:" + start()))
                .header("Accept-Encoding", "gzip");

        assertWhole(
                new GZIPInputStream(send(HttpClient.newHttpClient(), request).body()));
    }

    @Test
    void tlsStillApplies(@TempDir Path folder) throws Exception {
        Path keys = folder.resolve("keys.p12");
        String password = "made-for-a-test";
        Process keytool = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "keytool")
                                .toString(),
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=localhost",
                        "-storepass",
                        password,
                        "-keystore",
                        keys.toString())
                .start();
        assertThat(keytool.waitFor()).isZero();
        Ssl ssl = new Ssl();
        ssl.setKeyStore(keys.toString());
        ssl.setKeyStorePassword(password);
        factory.setSsl(ssl);
        KeyStore trusted = KeyStore.getInstance(keys.toFile(), password.toCharArray());
        HttpClient client = HttpClient.newBuilder()
                .sslContext(SslBundle.of(SslStoreBundle.of(null, null, trusted)).createSslContext())
                .build();

        assertWhole(send(client, HttpRequest.newBuilder(URI.create("https://localhost:" + start())))
                .body());
    }
}

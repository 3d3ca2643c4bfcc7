package io.windrow.engine.formats.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.windrow.engine.job.Progress;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    private static String get(String endpoint, Map<String, String> environment) {
        try (HubClient client = new HubClient(
                new HubSettings(
                        endpoint, MockHub.TOKEN, null, new Proxies(environment), Duration.ZERO, Duration.ofSeconds(5)),
                Progress.NONE)) {
            return client.get(
                    client.uri("/api"),
                    "the API",
                    () -> 0,
                    answer -> new String(answer.getEntity().getContent().readAllBytes(), UTF_8));
        }
    }

    @Test
    void anHttpsHubIsReachedThroughATunnelThatShowsTheProxyNoToken() throws Exception {
        ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        String address = "localhost:" + proxy.getLocalPort();
        FutureTask<List<String>> asked = new FutureTask<>(() -> {
            try (proxy;
                    Socket client = proxy.accept()) {
                return new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8))
                        .lines()
                        .takeWhile(line -> !line.isEmpty())
                        .toList();
            }
        });
        new Thread(asked).start();

        assertThatThrownBy(() -> get("https://" + address, Map.of("HTTPS_PROXY", address)))
                .hasMessageContaining("HTTPS_PROXY");
        assertThat(asked.get())
                .startsWith("CONNECT " + address + " HTTP/1.1")
                .noneMatch(header -> header.contains(MockHub.TOKEN));
    }

    @Test
    void theProxyGetsThePasswordInItsAddressAndExemptHostsGoDirect() {
        String login = "Basic " + Base64.getEncoder().encodeToString("lab:p@ss".getBytes(UTF_8));
        HttpServer hub = MockHub.serve(exchange -> MockHub.send(exchange, 200, "direct".getBytes(UTF_8)));
        HttpServer proxy = MockHub.serve(exchange -> {
            exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"lab\"");
            boolean known = login.equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization"));
            MockHub.send(exchange, known ? 200 : 407, ("via " + exchange.getRequestURI()).getBytes(UTF_8));
        });
        String endpoint = MockHub.address(hub);
        String address = MockHub.address(proxy).replace("//", "//lab:p%40ss@");
        try {
            assertThat(get(endpoint, Map.of("http_proxy", address))).isEqualTo("via " + endpoint + "/api");
            assertThat(get(endpoint, Map.of("ALL_PROXY", address, "NO_PROXY", "localhost")))
                    .isEqualTo("direct");
            assertThatThrownBy(() -> get(endpoint, Map.of("HTTP_PROXY", MockHub.address(proxy))))
                    .hasMessageContaining("user and password");
            assertThatThrownBy(() -> get(endpoint, Map.of("HTTP_PROXY", address.replace("http", "socks5"))))
                    .hasMessageContaining("Write http://HOST:PORT")
                    .hasMessageNotContaining("lab:");
        } finally {
            hub.stop(0);
            proxy.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "'', hub.example, true",
        "*, hub.example, false",
        "'other, HUB.example', cdn.hub.example, false",
        ".example, hub.example, false",
        "hub.example, myhub.example, true",
        "hub.example:443, hub.example, false",
        "hub.example:443, hub.example:8443, true",
        "::1, [::1]:8443, false"
    })
    void noProxyNamesHostsWithTheirSubdomains(String exempt, String host, boolean proxied) {
        assertThat(new Proxies(Map.of("https_proxy", "proxy.example", "no_proxy", exempt))
                        .isProxied(URI.create("https://" + host + "/")))
                .isEqualTo(proxied);
    }
}

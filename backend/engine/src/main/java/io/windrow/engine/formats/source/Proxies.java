package io.windrow.engine.formats.source;

import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.http.HttpException;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.auth.AuthSchemeProvider;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.NTCredentials;
import org.apache.http.client.CredentialsProvider;
import org.apache.http.client.config.AuthSchemes;
import org.apache.http.config.RegistryBuilder;
import org.apache.http.impl.auth.BasicSchemeFactory;
import org.apache.http.impl.auth.DigestSchemeFactory;
import org.apache.http.impl.auth.NTLMSchemeFactory;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.HttpClientBuilder;
import org.apache.http.impl.conn.SystemDefaultRoutePlanner;
import org.apache.http.protocol.HttpContext;
import org.jspecify.annotations.Nullable;

/** The proxies that {@code HTTPS_PROXY}, {@code HTTP_PROXY}, {@code ALL_PROXY} and {@code NO_PROXY} name. Java reads none of them. */
public final class Proxies {

    private final Map<String, String> byScheme = new HashMap<>();
    private final List<String> exempt;

    Proxies(Map<String, String> environment) {
        for (String scheme : List.of("http", "https")) {
            variable(environment, scheme + "_proxy")
                    .or(() -> variable(environment, "all_proxy"))
                    .ifPresent(proxy -> byScheme.put(scheme, proxy));
        }
        this.exempt = List.of(variable(environment, "no_proxy")
                .orElse("")
                .toLowerCase(Locale.ROOT)
                .split("[,\\s]+"));
    }

    private static Optional<String> variable(Map<String, String> environment, String name) {
        return HubSettings.first(environment, name, name.toUpperCase(Locale.ROOT));
    }

    /** Has a client use these proxies. Where no variable names one, Java's own {@code https.proxyHost} still applies. */
    HttpClientBuilder applyTo(HttpClientBuilder client) {
        CredentialsProvider logins = new BasicCredentialsProvider();
        return client.setDefaultCredentialsProvider(logins)
                // By default, a password could only have ASCII letters.
                .setDefaultAuthSchemeRegistry(RegistryBuilder.<AuthSchemeProvider>create()
                        .register(AuthSchemes.BASIC, new BasicSchemeFactory(StandardCharsets.ISO_8859_1))
                        .register(AuthSchemes.DIGEST, new DigestSchemeFactory())
                        .register(AuthSchemes.NTLM, new NTLMSchemeFactory())
                        .build())
                .setRoutePlanner(new SystemDefaultRoutePlanner(null) {
                    @Override
                    protected @Nullable HttpHost determineProxy(
                            HttpHost target, HttpRequest request, HttpContext context) throws HttpException {
                        return isProxied(URI.create(target.toURI()))
                                ? proxy(target.getSchemeName(), logins)
                                : super.determineProxy(target, request, context);
                    }
                });
    }

    /** Adds the user and password in the proxy's address to {@code logins}, for that proxy alone. */
    private HttpHost proxy(String scheme, CredentialsProvider logins) {
        URI address = parse(Objects.requireNonNull(byScheme.get(scheme)), scheme);
        HttpHost proxy = new HttpHost(address.getHost(), address.getPort() < 0 ? 80 : address.getPort());
        if (address.getUserInfo() != null) {
            String[] login = address.getUserInfo().split(":", 2);
            logins.setCredentials(
                    new AuthScope(proxy), new NTCredentials(login[0], login.length > 1 ? login[1] : "", null, null));
        }
        return proxy;
    }

    /** An entry of {@code NO_PROXY} is {@code *}, or a host with its subdomains and perhaps a port. */
    boolean isProxied(URI target) {
        String host =
                "." + String.valueOf(target.getHost()).toLowerCase(Locale.ROOT).replaceAll("[\\[\\]]", "");
        int port = target.getPort() >= 0 ? target.getPort() : target.getScheme().equals("https") ? 443 : 80;
        return byScheme.containsKey(target.getScheme())
                && !exempt.contains("*")
                && exempt.stream()
                        .map(entry -> "." + entry.replaceAll("^\\*?\\.|[\\[\\]]", ""))
                        .noneMatch(entry -> host.endsWith(entry) || (host + ":" + port).endsWith(entry));
    }

    private static URI parse(String address, String scheme) {
        // The value is not repeated, since it may hold a password.
        String fault = ("The server's %s_PROXY or ALL_PROXY is not an HTTP proxy's address. Write http://HOST:PORT,"
                        + " and percent-encode a user and password in it.")
                .formatted(scheme.toUpperCase(Locale.ROOT));
        try {
            URI proxy = new URI(address.contains("://") ? address : "http://" + address);
            if (!"http".equalsIgnoreCase(proxy.getScheme()) || proxy.getHost() == null || proxy.getPort() > 65535) {
                throw Source.invalid(fault);
            }
            return proxy;
        } catch (URISyntaxException e) {
            throw Source.invalid(fault);
        }
    }
}

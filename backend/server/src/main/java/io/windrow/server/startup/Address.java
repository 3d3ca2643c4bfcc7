package io.windrow.server.startup;

import java.util.Set;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Where a browser on this machine finds the server, once it listens. */
@Component
public class Address {
    private final Environment environment;

    Address(Environment environment) {
        this.environment = environment;
    }

    public String url() {
        String address = environment.getRequiredProperty("server.address");
        String host = Set.of("127.0.0.1", "0.0.0.0", "::", "").contains(address) ? "localhost" : address;
        return "http://%s:%s"
                .formatted(
                        host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host,
                        environment.getProperty("local.server.port"));
    }
}

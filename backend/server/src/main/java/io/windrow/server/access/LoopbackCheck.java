package io.windrow.server.access;

import io.windrow.server.startup.StartupException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;

/** Refuses to start a server that would listen beyond this machine with no authentication. */
@Configuration(proxyBeanMethods = false)
class LoopbackCheck {
    /** Runs before any other bean exists, so a refused start opens no port and creates no file. */
    @Bean
    static BeanFactoryPostProcessor loopbackOnly(Environment environment) {
        return beans -> {
            if (!AccessSettings.of(environment).requiresSignIn()) {
                requireLoopback(
                        environment,
                        "server.address",
                        "Set windrow.auth.admin-token or windrow.auth.oidc.issuer, or use --server.address=127.0.0.1.");
            }
            if (environment.containsProperty("management.server.port")) {
                requireLoopback(
                        environment,
                        "management.server.address",
                        "Use --management.server.address=127.0.0.1, or leave out management.server.port.");
            }
        };
    }

    private static void requireLoopback(Environment environment, String setting, String fix) {
        String address = environment.getProperty(setting, "");
        if (!isLoopback(address)) {
            throw new StartupException(
                    "%s is '%s', which is not a loopback address. It has no authentication, so anyone who reached it could use it."
                            .formatted(setting, address),
                    fix);
        }
    }

    @SuppressWarnings("AddressSelection") // Tomcat binds to this same first address.
    private static boolean isLoopback(String address) {
        try {
            return !address.isBlank() && InetAddress.getByName(address).isLoopbackAddress();
        } catch (UnknownHostException e) {
            return false;
        }
    }
}

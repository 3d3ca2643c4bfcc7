package io.windrow.server.datasets;

import io.windrow.engine.version.Kinds;
import io.windrow.pairs.PairsKind;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Adds a kind to the tests' server. A built-in kind has the same line in {@link Kinds} instead. */
@Configuration(proxyBeanMethods = false)
class PairsRegistration {
    @Bean
    Kinds.Registration pairs() {
        return parts -> new PairsKind(parts.cache());
    }
}

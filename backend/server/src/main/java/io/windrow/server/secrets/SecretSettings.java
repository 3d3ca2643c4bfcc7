package io.windrow.server.secrets;

import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.pattern.CompositeConverter;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.boot.EnvironmentPostProcessor;
import org.springframework.boot.SpringApplication;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;

/** Finds the secrets among the settings, and gives log patterns {@code %hidden(...)}, before anything is logged. */
class SecretSettings implements EnvironmentPostProcessor {
    private static final Pattern NAME =
            Pattern.compile("(?i)(windrow|spring|server|aws|hf)[._].*(secret.*|password|token)");

    @Override
    public void postProcessEnvironment(ConfigurableEnvironment environment, SpringApplication application) {
        Secrets.learn(environment.getPropertySources().stream()
                .flatMap(source -> source instanceof EnumerablePropertySource<?> listed
                        ? Stream.of(listed.getPropertyNames())
                                .filter(NAME.asMatchPredicate())
                                .map(listed::getProperty)
                        : Stream.empty())
                .map(value -> environment.resolvePlaceholders(String.valueOf(value))));
        PatternLayout.DEFAULT_CONVERTER_SUPPLIER_MAP.put("hidden", () -> new CompositeConverter<ILoggingEvent>() {
            @Override
            protected String transform(ILoggingEvent event, String line) {
                return Secrets.hideIn(line);
            }
        });
    }
}

package io.windrow.server.http;

import io.windrow.server.settings.WindrowSettings;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.catalina.Pipeline;
import org.apache.catalina.core.StandardHost;
import org.apache.catalina.valves.ErrorReportValve;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.tomcat.servlet.TomcatServletWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.format.FormatterRegistry;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.servlet.LocaleResolver;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.i18n.FixedLocaleResolver;
import tools.jackson.databind.json.JsonMapper;

/** Configures Spring MVC and Tomcat. */
@Configuration(proxyBeanMethods = false)
class WebConfiguration implements WebMvcConfigurer {
    private final WindrowSettings settings;

    WebConfiguration(WindrowSettings settings) {
        this.settings = settings;
    }

    @Override
    public void addArgumentResolvers(List<HandlerMethodArgumentResolver> resolvers) {
        resolvers.add(new PagingResolver(settings.limits().pageSize()));
    }

    /** Enums in a query are spelt in lower case, as in JSON. */
    @Override
    public void addFormatters(FormatterRegistry registry) {
        ApplicationConversionService.addApplicationConverters(registry);
    }

    /** Bean validation would otherwise answer half in the browser's language. */
    @Bean
    LocaleResolver localeResolver() {
        return new FixedLocaleResolver(Locale.ENGLISH);
    }

    @Bean
    WebServerFactoryCustomizer<TomcatServletWebServerFactory> tomcat(JsonMapper json) {
        return factory -> {
            factory.setProtocol(SocketSharingProtocol.class.getName());
            // Batches are megabytes each; the default 8 kB socket buffer halves their rate.
            factory.addConnectorCustomizers(connector -> {
                connector.setProperty("socket.appWriteBufSize", "262144");
                connector.setProperty("socket.directBuffer", "true");
            });
            factory.addContextValves(new AbortValve());
            factory.addContextCustomizers(context -> reportProblems((StandardHost) context.getParent(), json));
        };
    }

    private static void reportProblems(StandardHost host, JsonMapper json) {
        Pipeline pipeline = host.getPipeline();
        Arrays.stream(pipeline.getValves())
                .filter(ErrorReportValve.class::isInstance)
                .forEach(pipeline::removeValve);
        pipeline.addValve(new ProblemReportValve(json));
        host.setErrorReportValveClass(ProblemReportValve.class.getName());
    }
}

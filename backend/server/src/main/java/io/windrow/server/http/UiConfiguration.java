package io.windrow.server.http;

import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.resource.PathResourceResolver;

/** Serves the UI. The browser resolves its routes, so any path that is not the server's gets the page. */
@Configuration(proxyBeanMethods = false)
class UiConfiguration implements WebMvcConfigurer {
    private static final Pattern SERVER_PATH = Pattern.compile("(api|actuator|v3|swagger-ui|webjars)(/.*)?");

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addViewController("/").setViewName("forward:/index.html");
    }

    @Override
    public void addResourceHandlers(ResourceHandlerRegistry registry) {
        // An asset's name holds a hash of its content.
        registry.addResourceHandler("/assets/**")
                .addResourceLocations("classpath:/ui/assets/")
                .setCacheControl(CacheControl.maxAge(Duration.ofDays(365)).immutable());
        registry.addResourceHandler("/**")
                .addResourceLocations("classpath:/ui/")
                .setCacheControl(CacheControl.noCache())
                .setUseLastModified(false)
                .resourceChain(false)
                .addResolver(new PageFallback());
    }

    private static final class PageFallback extends PathResourceResolver {
        private final Resource page = new ClassPathResource("ui/index.html");

        @Override
        protected @Nullable Resource getResource(String path, Resource location) throws IOException {
            if (SERVER_PATH.matcher(path).matches()) {
                return null;
            }
            Resource file = super.getResource(path, location);
            return file != null ? file : page.exists() ? page : null;
        }
    }
}

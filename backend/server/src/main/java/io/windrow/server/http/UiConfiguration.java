package io.windrow.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.http.CacheControl;
import org.springframework.util.StringUtils;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.ViewControllerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.resource.PathResourceResolver;
import org.springframework.web.servlet.resource.TransformedResource;

/** Serves the UI. It routes in the browser, so every path that the server does not own gets the same page. */
@Configuration(proxyBeanMethods = false)
class UiConfiguration implements WebMvcConfigurer {
    private static final String PAGE = "index.html";
    private static final Pattern SERVER_PATH = Pattern.compile("(api|actuator|v3|swagger-ui|webjars)(/.*)?");

    @Override
    public void addViewControllers(ViewControllerRegistry registry) {
        registry.addViewController("/").setViewName("forward:/" + PAGE);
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
                .addResolver(new PageFallback())
                .addTransformer(
                        (request, file, chain) -> PAGE.equals(file.getFilename()) ? rooted(file, request) : file);
    }

    /** The page names its files as {@code ./assets/...}, but is served at any depth and under any prefix. */
    private static Resource rooted(Resource page, HttpServletRequest request) throws IOException {
        // A relative path with ".." also works behind a proxy that strips a prefix without telling the server.
        String root = request.getContextPath().isEmpty()
                ? "./" + "../".repeat(StringUtils.countOccurrencesOf(request.getRequestURI(), "/") - 1)
                : request.getContextPath() + "/";
        return new TransformedResource(
                page,
                page.getContentAsString(UTF_8).replace("=\"./", "=\"" + root).getBytes(UTF_8));
    }

    private static final class PageFallback extends PathResourceResolver {
        private final Resource page = new ClassPathResource("ui/" + PAGE);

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

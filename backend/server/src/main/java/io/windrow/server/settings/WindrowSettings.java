package io.windrow.server.settings;

import io.windrow.engine.formats.source.S3Roots;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.ConstructorBinding;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** The {@code windrow.*} settings that features share. Paths are absolute. */
@ConfigurationProperties("windrow")
public final class WindrowSettings {
    private final Path home;
    private final List<Path> importRoots;
    private final List<String> s3Roots;
    private final Map<String, String> catalog;
    private final Limits limits;
    private final Retention retention;
    private final Duration idempotencyKeyLifetime;

    // Paths arrive as text because Spring would look a relative one up on the class path.
    @ConstructorBinding
    WindrowSettings(
            @DefaultValue("~/.windrow") String home,
            @DefaultValue(".") List<String> importRoots,
            @DefaultValue Map<String, String> catalog,
            @DefaultValue Limits limits,
            @DefaultValue Retention retention,
            @DefaultValue("24h") Duration idempotencyKeyLifetime) {
        if (home.isBlank()) {
            throw new IllegalArgumentException("windrow.home is empty. Name a folder, or leave the setting out.");
        }
        this.home = absolute(home);
        this.importRoots = importRoots.stream()
                .filter(root -> !root.isBlank() && !root.startsWith(S3Roots.SCHEME))
                .map(WindrowSettings::absolute)
                .toList();
        this.s3Roots = importRoots.stream()
                .filter(root -> root.startsWith(S3Roots.SCHEME))
                .toList();
        Map<String, String> options = new HashMap<>(catalog);
        options.putIfAbsent("warehouse", this.home.resolve("warehouse").toString());
        this.catalog = Map.copyOf(options);
        this.limits = limits;
        this.retention = retention;
        this.idempotencyKeyLifetime = idempotencyKeyLifetime;
    }

    /** A shell does not expand the tilde in {@code --windrow.home=~/data}. */
    private static Path absolute(String path) {
        boolean underUserHome = path.equals("~") || path.startsWith("~/");
        return Path.of(underUserHome ? System.getProperty("user.home") + path.substring(1) : path)
                .toAbsolutePath()
                .normalize();
    }

    public Path home() {
        return home;
    }

    /** The folders that imports may read. Links in them are not resolved yet. */
    public List<Path> importRoots() {
        return importRoots;
    }

    /** Paimon's own catalog options; {@code warehouse} is always among them. */
    public Map<String, String> catalog() {
        return catalog;
    }

    public S3Roots s3Roots() {
        return new S3Roots(s3Roots, catalog);
    }

    public boolean keepsWarehouseInHome() {
        return home.resolve("warehouse").toString().equals(catalog.get("warehouse"));
    }

    public Limits limits() {
        return limits;
    }

    public Retention retention() {
        return retention;
    }

    public Duration idempotencyKeyLifetime() {
        return idempotencyKeyLifetime;
    }
}

package io.windrow.server.postgres;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** Connects to the configured database for a command such as backup, whether or not the server is running. */
public final class HomeDatabase implements AutoCloseable {
    private final DataSource source;
    private final @Nullable PrivatePostgres started;

    private HomeDatabase(DataSource source, @Nullable PrivatePostgres started) {
        this.source = source;
        this.started = started;
    }

    /** Unless a server runs in the home, the caller must hold its lock. */
    public static HomeDatabase open(Path home, boolean serverRuns, Environment settings) throws IOException {
        if (isExternal(settings)) {
            DriverManagerDataSource source = new DriverManagerDataSource(
                    settings.getRequiredProperty("spring.datasource.url"),
                    settings.getProperty("spring.datasource.username", ""),
                    settings.getProperty("spring.datasource.password", ""));
            // As for the server's pool: PgBouncer before 1.21 loses named statements.
            Properties driver = new Properties();
            driver.setProperty("prepareThreshold", "0");
            source.setConnectionProperties(driver);
            return new HomeDatabase(source, null);
        }
        Path folder = home.resolve(PrivatePostgres.FOLDER);
        PrivatePostgres started = serverRuns
                ? null
                : PrivatePostgres.start(folder, settings.getProperty("windrow.postgres.programs", "auto"));
        return new HomeDatabase(PrivatePostgres.running(folder), started);
    }

    public static boolean exists(Path home, Environment settings) {
        return isExternal(settings)
                || Files.isDirectory(home.resolve(PrivatePostgres.FOLDER).resolve("data"));
    }

    public static boolean isExternal(Environment settings) {
        return !settings.getProperty("spring.datasource.url", "").isBlank();
    }

    public DataSource source() {
        return source;
    }

    @Override
    public void close() throws IOException {
        if (started != null) {
            started.close();
        }
    }
}

package io.windrow.server.backup;

import io.windrow.engine.cache.Folders;
import io.windrow.engine.table.storage.FileTree;
import io.windrow.server.postgres.HomeDatabase;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.startup.Home;
import io.windrow.server.startup.StartupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.zip.ZipException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;
import tools.jackson.core.JacksonException;

/** {@code backup FILE} and {@code restore FILE}, which take the server's settings. */
public final class BackupCommand implements ApplicationRunner {
    private static final Logger log = LoggerFactory.getLogger(BackupCommand.class);

    private final Environment environment;
    private final WindrowSettings settings;

    BackupCommand(Environment environment) {
        this.environment = environment;
        this.settings = Binder.get(environment).bindOrCreate("windrow", WindrowSettings.class);
    }

    public static void execute(String[] arguments) {
        SpringApplication command = new SpringApplication(BackupCommand.class);
        command.setWebApplicationType(WebApplicationType.NONE);
        command.run(arguments).close();
    }

    @Override
    public void run(ApplicationArguments arguments) throws SQLException {
        List<String> words = arguments.getNonOptionArgs();
        if (words.size() != 2 || !BackupWords.areIn(words.get(0))) {
            throw new StartupException(
                    "The command is '%s'.".formatted(String.join(" ", words)),
                    "Use: backup FILE, or: restore FILE, with the server's settings.");
        }
        Path file = Path.of(words.get(1));
        try {
            if (words.get(0).equals("backup")) {
                backUp(file);
            } else {
                restore(file);
            }
        } catch (ZipException | JacksonException e) {
            throw new StartupException(
                    "%s is no whole backup: %s.".formatted(file, e.getMessage()), "Copy it again, or use another.", e);
        } catch (IOException e) {
            throw new StartupException(
                    "The %s failed: %s".formatted(words.get(0), e),
                    "Check the path, its permissions and the disk's room.",
                    e);
        }
    }

    private void backUp(Path file) throws IOException, SQLException {
        if (Files.exists(file)) {
            throw new StartupException(file + " exists, and a backup never overwrites a file.", "Choose another name.");
        }
        if (!HomeDatabase.exists(settings.home(), environment)) {
            throw new StartupException(
                    "The home %s has no database.".formatted(settings.home()),
                    "Give the --windrow.home, or the spring.datasource settings, that the server has.");
        }
        try (Home home = Home.tryLock(settings.home());
                HomeDatabase database = HomeDatabase.open(settings.home(), home == null, environment)) {
            Backup.write(database.source(), ownsWarehouse() ? warehouse() : null, file);
        }
        log.info(
                ownsWarehouse()
                        ? "Wrote the database and the warehouse to {}"
                        : "Wrote the database to {}. The warehouse is not in the home; back it up after this.",
                file);
    }

    private void restore(Path file) throws IOException, SQLException {
        Path unpacked = settings.home().resolve("warehouse.restoring");
        try (Archive archive = new Archive(file);
                Home home = Home.lock(settings.home())) {
            Contents contents = archive.contents();
            if (contents.hasWarehouse()
                    && (!settings.keepsWarehouseInHome()
                            || !FileTree.of(warehouse()).files().isEmpty())) {
                throw new StartupException(
                        "The backup has a warehouse, and the home %s has one already or is set to use another."
                                .formatted(home.folder()),
                        "Name a new home, and leave out windrow.catalog.warehouse.");
            }
            archive.verifyTables();
            try {
                Folders.delete(unpacked);
                archive.unpackWarehouse(unpacked);
                load(archive, unpacked);
            } finally {
                Folders.delete(unpacked);
            }
        }
        log.info("Restored {} into {}", file, settings.home());
    }

    private void load(Archive archive, Path unpacked) throws IOException, SQLException {
        try (HomeDatabase database = HomeDatabase.open(settings.home(), false, environment);
                Connection connection = database.source().getConnection()) {
            Restore.prepare(database.source(), archive.contents());
            connection.setAutoCommit(false);
            Restore.load(connection, archive);
            if (archive.contents().hasWarehouse()) {
                Folders.delete(warehouse());
                Files.move(unpacked, warehouse(), StandardCopyOption.ATOMIC_MOVE);
            }
            connection.commit();
        }
    }

    /** Only a filesystem catalog's warehouse is copied, since other catalogs keep part of a table outside its files. */
    private boolean ownsWarehouse() {
        return settings.keepsWarehouseInHome()
                && settings.catalog().getOrDefault("metastore", "filesystem").equals("filesystem");
    }

    private Path warehouse() {
        return settings.home().resolve("warehouse");
    }
}

package io.windrow.server.postgres;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.DiskRoom;
import io.windrow.server.settings.WindrowSettings;
import java.io.File;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Reserves some free space on the home's disk for the private PostgreSQL, which stops if it cannot write its log. When
 * only the reserve is left, new work is refused, but reads and deletions still work.
 */
@Component
public class DiskReserve {
    /** Null when the database is external. */
    private final @Nullable File folder;

    DiskReserve(WindrowSettings settings, Environment environment) {
        this.folder = HomeDatabase.isExternal(environment)
                ? null
                : settings.home().resolve(PrivatePostgres.FOLDER).toFile();
    }

    /** Refuses to write some bytes to the home if they would reach into the reserve. */
    public void require(long bytes) {
        shortage(bytes).ifPresent(refusal -> {
            throw refusal;
        });
    }

    /** The refusal that {@link #require} would throw. */
    public Optional<WindrowException> shortage(long bytes) {
        if (folder == null) {
            return Optional.empty();
        }
        long free = folder.getUsableSpace();
        long reserve = DiskRoom.reserve(folder);
        return free - bytes >= reserve
                ? Optional.empty()
                : Optional.of(new WindrowException(
                        ErrorCode.DISK_FULL,
                        "The disk of Windrow's home has %d MB free, and keeps %d MB for its database. Free at least %d MB there, then try again."
                                .formatted(free >> 20, reserve >> 20, ((reserve + bytes - free) >> 20) + 1)));
    }

    /** Adds the state of the disk to an outage that it has probably caused. */
    public WindrowException explain(WindrowException failure) {
        return failure.code() != ErrorCode.UNAVAILABLE
                ? failure
                : shortage(0)
                        .map(disk -> new WindrowException(
                                failure.code(),
                                failure.detail() + " " + disk.detail() + " A stopped database then starts by itself.",
                                failure))
                        .orElse(failure);
    }
}

package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.storage.StoreFailure;
import java.sql.SQLException;
import org.apache.paimon.rest.exceptions.ForbiddenException;
import org.apache.paimon.rest.exceptions.NotAuthorizedException;
import org.apache.paimon.rest.exceptions.RESTException;

/** Tells an outage of the catalog or its store from a refusal, or a damaged table. */
public final class CatalogFailures {
    private CatalogFailures() {}

    public static boolean isOutage(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StoreFailure store) {
                return store.isOutage();
            }
            if (cause instanceof SQLException || cause instanceof RESTException) {
                return !(cause instanceof ForbiddenException);
            }
        }
        return false;
    }

    /** A failure that is not a REST catalog's comes back as it is. */
    public static RuntimeException explain(RuntimeException failure, Object subject) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof ForbiddenException || cause instanceof NotAuthorizedException) {
                return new WindrowException(
                        ErrorCode.FORBIDDEN,
                        "The catalog does not let Windrow use %s: %s. Grant it, or check windrow.catalog.token."
                                .formatted(subject, cause.getMessage()),
                        failure);
            }
            if (cause instanceof RESTException) {
                return new WindrowException(
                        ErrorCode.UNAVAILABLE,
                        "The catalog failed on %s: %s. Check it and try again.".formatted(subject, cause.getMessage()),
                        failure);
            }
        }
        return failure;
    }
}

package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.storage.StoreFailure;
import java.sql.SQLException;
import org.apache.paimon.rest.exceptions.ForbiddenException;
import org.apache.paimon.rest.exceptions.NotAuthorizedException;
import org.apache.paimon.rest.exceptions.RESTException;

/**
 * Classifies failures of the catalog and its storage: an outage, a refusal, or something else such as a damaged table.
 */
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

    /**
     * Turns a REST catalog's failure into {@code FORBIDDEN} or {@code UNAVAILABLE}. Any other failure is returned
     * unchanged.
     */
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

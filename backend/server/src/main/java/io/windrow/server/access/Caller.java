package io.windrow.server.access;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;

/** Who is signed in: a person, or a token by its name. */
public record Caller(String name, Role role) {
    /** Empty on a server without sign-in, and outside a request. */
    public static Optional<Caller> current() {
        return of(SecurityContextHolder.getContext().getAuthentication());
    }

    public static @Nullable String currentName() {
        return current().map(Caller::name).orElse(null);
    }

    /** Refuses the caller unless they own the thing, or are at least a curator. */
    public static void requireOwnerOrCurator(@Nullable String owner, String toDo) {
        current()
                .filter(caller ->
                        !caller.role().covers(Role.CURATOR) && !caller.name().equals(owner))
                .ifPresent(caller -> {
                    throw new WindrowException(
                            ErrorCode.FORBIDDEN,
                            "'%s' is a %s, and cannot %s, which is another's. Ask its owner or a curator."
                                    .formatted(caller.name(), caller.role(), toDo));
                });
    }

    static Optional<Caller> of(@Nullable Authentication authentication) {
        return authentication != null && authentication.getPrincipal() instanceof Caller caller
                ? Optional.of(caller)
                : Optional.empty();
    }

    Authentication authentication() {
        return UsernamePasswordAuthenticationToken.authenticated(this, null, List.of());
    }
}

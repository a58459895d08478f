package dev.firesteel.ui.web;

import com.sun.net.httpserver.Headers;
import dev.firesteel.config.Keys;
import dev.firesteel.config.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Keeps other sites out. Any page in the user's browser can send requests to this machine, and one whose name has
/// been pointed at this machine could also read the answers.
///
/// @param hosts the names under which the server may be addressed, in lower case
/// @param anyAddress whether it may be addressed by any IP address, which no other site can pose as
record Gate(Set<String> hosts, boolean anyAddress) {
    private static final Pattern HOST = Pattern.compile("(\\[[0-9a-f:.]+]|[^:]+)(?::\\d+)?");
    private static final Pattern ADDRESS = Pattern.compile("\\[.*]|\\d+(\\.\\d+){3}");

    static Gate of(Settings settings, String ownHost, boolean onLoopback) {
        Set<String> hosts = new HashSet<>(List.of("localhost", "127.0.0.1", "[::1]", ownHost.toLowerCase(Locale.ROOT)));
        for (String name : settings.find(Keys.UI_HOSTS).orElse("").split(",", -1))
            hosts.add(name.strip().toLowerCase(Locale.ROOT));
        return new Gate(hosts, !onLoopback);
    }

    /// The port is not compared, since a tunnel changes it.
    void checkHost(Headers headers) {
        Matcher host = HOST.matcher(
                Objects.requireNonNullElse(headers.getFirst("Host"), "").toLowerCase(Locale.ROOT));
        if (!host.matches()
                || !(hosts.contains(host.group(1))
                        || (anyAddress && ADDRESS.matcher(host.group(1)).matches())))
            throw new Refusal(
                    403, "This server does not answer to that name. \"" + Keys.UI_HOSTS.key() + "\" can add it.");
    }

    /// Browsers name the page that a request comes from. Scripts name none.
    static void checkOrigin(Headers headers) {
        String origin = headers.getFirst("Origin");
        String site = headers.getFirst("Sec-Fetch-Site");
        if ((origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(headers.getFirst("Host")))
                || (site != null && !site.equals("same-origin")))
            throw new Refusal(403, "Only this server's own pages may cancel a job.");
    }
}

package dev.xcheck.target.resolve;

import dev.xcheck.model.profile.Release;

/** A release or a line of releases, as a user names it: {@code redis:8.6.2}, {@code valkey:9.1}. */
record VersionSpec(String product, String version) {
    static VersionSpec lineOf(Release release) {
        return new VersionSpec(release.product(), release.major() + "." + release.minor());
    }

    boolean matches(Release release) {
        return release.product().equals(product) && (release.version() + ".").startsWith(version + ".");
    }

    /** The official one. */
    String image() {
        return (product.equals("valkey") ? "valkey/" : "") + this;
    }

    /** Also the name of its package on conda-forge. */
    String program() {
        return product + "-server";
    }

    @Override
    public String toString() {
        return product + ":" + version;
    }
}

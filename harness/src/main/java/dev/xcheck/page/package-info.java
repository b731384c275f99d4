/** What pages and reports share: the template engine, the frame and look of a page, and safe Markdown. */
@NullMarked
package dev.xcheck.page;

import org.jspecify.annotations.NullMarked;

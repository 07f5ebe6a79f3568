/** The users of the query server and of HTTP ingest: their passwords, roles and logins. */
@NullMarked
package io.egret.cli.users;

import org.jspecify.annotations.NullMarked;

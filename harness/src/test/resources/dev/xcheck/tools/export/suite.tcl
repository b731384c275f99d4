# A stand-in for the helpers of Redis's test suite. Usage: tclsh suite.tcl TEST PORT [OUTER_PORT]
# The servers run already. Exits 1 if an assertion fails, and 2 on any other error.
lassign $argv file ports(0) ports(-1)

proc read_reply {channel} {
    gets $channel line
    set text [string range $line 1 end-1]
    switch -- [string index $line 0] {
        {} {fail "connection lost"}
        - {error $text}
        {$} {
            if {$text < 0} return
            return [string range [read $channel [expr {$text + 2}]] 0 end-2]
        }
        * {
            set items {}
            while {[incr text -1] >= 0} {lappend items [read_reply $channel]}
            return $items
        }
    }
    return $text
}

proc dispatch {channel args} {
    switch -- $args {
        channel {return $channel}
        close {return [close $channel]}
    }
    puts -nonewline $channel "*[llength $args]\r\n"
    foreach word $args {puts -nonewline $channel "\$[string length $word]\r\n$word\r\n"}
    flush $channel
}

proc redis_deferring_client {{level 0}} {
    set channel [socket 127.0.0.1 $::ports($level)]
    fconfigure $channel -translation binary
    interp alias {} ::client_$channel {} dispatch $channel
}

proc r {args} {
    set level 0
    if {[string is integer [lindex $args 0]]} {set args [lassign $args level]}
    set client [redis_deferring_client $level]
    $client {*}$args
    set reply [read_reply [$client channel]]
    $client close
    return $reply
}

proc srv {level property} {dict get [list host 127.0.0.1 port $::ports($level) client $level] $property}
proc status {level name} {lindex [regexp -inline "\n$name:(\[^\r]*)" [r $level info]] 1}

proc wait_for_condition {tries millis condition else body} {
    while {![uplevel 1 [list expr $condition]]} {
        if {[incr tries -1] == 0} {uplevel 1 $body}
        after $millis
    }
}
proc await {condition} {uplevel 1 [list wait_for_condition 1000 10 $condition else {error "waited in vain"}]}
proc waitForBgrewriteaof {client} {await {[status 0 aof_rewrite_in_progress] + [status 0 aof_rewrite_scheduled] == 0}}
proc wait_for_sync {level} {await {[status $level master_link_status] eq "up"}}
proc wait_for_ofs_sync {a b} {await {[status $a master_repl_offset] == [status $b master_repl_offset]}}

proc fail {message} {
    puts $message
    exit 1
}
proc assert_equal {a b} {if {$a ne $b} {fail "$a is not $b"}}
proc assert_not_equal {a b} {if {$a eq $b} {fail "both are $a"}}
proc assert_range {value low high} {if {$value < $low || $value > $high} {fail "$value is not from $low to $high"}}
proc start_server {options body} {uplevel 1 $body}
proc test {name body} {uplevel 1 $body}

if {[catch {source $file}]} {
    puts $::errorInfo
    exit 2
}

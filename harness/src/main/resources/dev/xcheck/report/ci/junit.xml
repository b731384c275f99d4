<?xml version="1.0" encoding="UTF-8"?>
<testsuite name="xcheck {{server}}" tests="{{tests.size}}" failures="{{failures}}" errors="{{errors}}" skipped="{{skipped}}" time="{{seconds}}">
{{#tests}}
  <testcase classname="xcheck.{{server.name}}" name="{{name}}" time="0">{{#element}}<{{element}} message="{{message}}">{{detail}}</{{element}}>{{/element}}</testcase>
{{/tests}}
</testsuite>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gmdesk">
    <comment>gmdesk campaign</comment>
    <icon name="gmdesk"/>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.gmdesk"/>
    <magic priority="60"><match type="string" offset="68" value="GMDK"/></magic>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-longarc">
    <comment>Longarc project</comment>
    <icon name="longarc-app"/>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.longarc"/>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.provena.desktop</id>
  <name>Provena Desktop</name>
  <summary>Find duplicate videos, photos and recordings</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT AND GPL-3.0-only</project_license>
  <description>
    <p>
      Provena Desktop finds exact copies, re-encodes, trims and edited copies in a media library. It shows each group as
      timelines, lets you scrub the matches side by side, and clears them without losing anything. It works offline.
    </p>
  </description>
  <launchable type="desktop-id">provena-desktop.desktop</launchable>
  <provides>
    <binary>provena-desktop</binary>
    <binary>provena</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-27"/>
    <release version="0.1.0" date="2026-12-26"/>
  </releases>
</component>

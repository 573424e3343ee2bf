@ECHO OFF
REM A sample. Copy it to your board's folder, and edit the copy.
REM The board writes DORINFO1.DEF into Rancho's folder. For DOOR.SYS add -B,
REM and for another folder -Dpath. RANCHO /? lists the rest.
C:
CD \DOORS\RANCHO
RANCHO
REM With no drop file Rancho plays at the keyboard, so leave no old one here.
DEL DORINFO1.DEF
CD \BBS

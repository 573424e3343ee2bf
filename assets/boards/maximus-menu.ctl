Menu DOORS
% Each door has two lines. Delete those of a door that you do not have.
Title DOORS (%t mins)
Display_File C:\MAX\MISC\DOORJAMB Demoted "1 Cover 11"
NoDsp Xtern_Dos C:\DOORS\COVER11\CV11.BAT_C:\MAX\DORI%k.DEF Demoted "1"
Display_File C:\MAX\MISC\DOORJAMB Demoted "2 SL-Guppies"
NoDsp Xtern_Dos C:\DOORS\SLGUPPY\GUPPY.BAT_C:\MAX\DORI%k.DEF Demoted "2"
Display_File C:\MAX\MISC\DOORJAMB Demoted "3 Rancho Nevada"
NoDsp Xtern_Dos C:\DOORS\RANCHO\REMOTE.BAT_C:\MAX\DORI%k.DEF Demoted "3"
Display_File C:\MAX\MISC\DOORJAMB Demoted "4 Breed"
NoDsp Xtern_Dos C:\DOORS\BREED\COLONY.BAT_C:\MAX\DORI%k.DEF Demoted "4"
Display_Menu MAIN Demoted "Main menu"
Goodbye Demoted "Goodbye (log off)"
End Menu

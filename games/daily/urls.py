from django.urls import path

from games.daily import views

urlpatterns = [
    path("daily/", views.today, name="daily"),
    path("daily/<slug:game>/", views.deal, name="daily_deal"),
    path("daily/<slug:game>/<slug:day>/", views.deal, name="daily_day"),
    path("matches/<slug:key>/daily/", views.deal_of_match, name="daily_of_match"),
    path("matches/<slug:key>/daily/result/", views.result, name="daily_result"),
]
